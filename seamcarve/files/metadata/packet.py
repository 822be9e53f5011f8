"""An XMP packet as a tree, in which a property is the same whether attribute or element."""

import re
from collections.abc import Callable, Iterator
from xml.parsers import expat

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_MAX_DEPTH = 100
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#xD;"})
# A reader turns these into spaces in an attribute, unless they are escaped.
_IN_ATTRIBUTE = _IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#xA;", "\t": "&#x9;"})
# Bytes of Latin-1, control characters, and an ampersand that starts no reference.
_MALFORMED = re.compile(
    r"(?P<latin>[\udc80-\udcff])|[\0-\x08\x0b\x0c\x0e-\x1f]|&#x?0*[0-8];"
    r"|&(?!#\w+;|amp;|lt;|gt;|quot;|apos;)|(?P<literal><!\[CDATA\[[^\]]*)"
)


class Node:
    def __init__(self, expanded: str, text: str = "") -> None:
        parts = expanded.split("\n") if "\n" in expanded else ["", expanded]
        self.namespace, self.local = parts[:2]
        self.name = self.namespace + self.local
        self.qname = ":".join([*parts[2:], self.local])
        self.text = text
        self.declared: list[tuple[str | None, str | None]] = []  # Prefixes and their namespaces.
        self.attributes: list[Node] = []
        self.children: list[Node] = []

    def sibling(self, local: str, text: str) -> "Node":
        """A new node in this one's namespace."""
        return Node("\n".join([self.namespace, local, *self.qname.split(":")[:-1]]), text)

    def walk(self) -> Iterator["Node"]:
        yield self
        for node in self.attributes + self.children:
            yield from node.walk()

    def find(self, local: str) -> "Node | None":
        """The first node of this name, at any depth and in any namespace."""
        return next((node for node in self.walk() if node.local == local), None)

    def value(self, local: str) -> str:
        return node.text.strip() if (node := self.find(local)) else ""

    def integer(self, local: str) -> int:
        """A value as a whole number: 0 if it is none."""
        match = re.match(r"-?[0-9]{1,9}", self.value(local))
        return int(match[0]) if match else 0

    def keep(self, wanted: Callable[["Node"], bool]) -> None:
        """Drop the attributes and children that are not wanted."""
        self.attributes = list(filter(wanted, self.attributes))
        self.children = list(filter(wanted, self.children))

    def drop(self, unwanted: Callable[["Node"], object]) -> None:
        """Drop nodes at any depth."""
        self.keep(lambda node: not unwanted(node))
        for child in self.children:
            child.drop(unwanted)


def parse(data: bytes) -> Node | None:
    """The root, or None for what is not XML or has a DTD, whose entities could hide anything."""
    path = [Node("")]
    declared: list[tuple[str | None, str | None]] = []
    texts: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(path) > _MAX_DEPTH:
            refuse()
        node = Node(name)
        node.attributes = [Node(*each) for each in attributes.items()]
        node.declared, declared[:], texts[:] = declared[:], [], []
        path[-1].children.append(node)
        path.append(node)

    def end(_: str) -> None:
        node = path.pop()
        node.text = "" if node.children else "".join(texts)

    def refuse(*_: object) -> None:
        raise ValueError

    parser = expat.ParserCreate(namespace_separator="\n")
    parser.namespace_prefixes = parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartNamespaceDeclHandler = lambda prefix, name: declared.append((prefix, name))
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, refuse
    try:
        parser.Parse(_repaired(data), True)
    except (expat.ExpatError, ValueError):
        return None
    return path[0].children[0]


def _repaired(data: bytes) -> str:
    """The text, without the slips of writers that other readers forgive."""
    wide = re.match(rb"(\xfe\xff)?\0[<\s]|((\xff\xfe)?[<\s]\0)", data)
    if wide:
        text = data.decode("utf-16-le" if wide[2] else "utf-16-be", "ignore")
    else:
        text = data.decode(errors="surrogateescape")
    text = text.partition("<?xpacket end")[0]  # Anything may follow.
    return _MALFORMED.sub(_repair, text).strip("\ufeff \r\n\t")


def _repair(match: re.Match[str]) -> str:
    if match["latin"]:
        return chr(ord(match["latin"]) - 0xDC00)
    return match["literal"] or ("&amp;" if match[0] == "&" else "")


def serialise(root: Node) -> bytes:
    used = {node.namespace for node in root.walk()}

    def written(node: Node) -> str:
        pairs = [
            (f"xmlns:{prefix}" if prefix else "xmlns", namespace or "")
            for prefix, namespace in node.declared
            if (namespace or "") in used
        ] + [(each.qname, each.text) for each in node.attributes]
        start = node.qname + "".join(f' {k}="{v.translate(_IN_ATTRIBUTE)}"' for k, v in pairs)
        body = node.text.translate(_IN_TEXT) + "".join(map(written, node.children))
        return f"<{start}>{body}</{node.qname}>" if body else f"<{start}/>"

    begin = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'
    return f'{begin}\n{written(root)}\n<?xpacket end="w"?>'.encode()
