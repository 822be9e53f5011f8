"""Install the newest Python that we support into the folder named, from conda-forge."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str) -> None:
    wanted = ["python 3.15.*", "pip"]
    packages = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(packages, folder, show_progress=False)


asyncio.run(main(sys.argv[1]))
os._exit(0)  # rattler's threads can abort the process while Python shuts down.
