"""A command's --help, with its options in groups."""

import click

# What is in none of these comes last.
_GROUPS = {
    "Most used": "--width --height --aspect --size --focus --pad --mask --box --method --output "
    "--format --quality",
    "Framing": "--no-enlarge --no-crop --subject --strict --protect --protect-box --weight",
    "Seams": "--shrink --energy --rigidity --height-first --direction --visualize-seam "
    "--temperature",
    "Encoding": "--subsampling --progressive --max-bytes --strip --keep-credit",
    "Many files": "--recursive --video --in-place --skip-existing --update --overwrite --jobs "
    "--scheduler",
}


class GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {each.opts[-1]: each.get_help_record(ctx) for each in self.get_params(ctx)}
        groups = {
            title: [records.pop(name, None) for name in names.split()]
            for title, names in _GROUPS.items()
        }
        for title, group in (groups | {"General": list(records.values())}).items():
            if rows := [row for row in group if row]:
                with formatter.section(title):
                    formatter.write_dl(rows)
