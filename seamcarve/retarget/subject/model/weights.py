"""Find the network's weights, fetch them at first use, and keep them for the process."""

import os
import sys
import threading
import zlib
from importlib.util import find_spec

from seamcarve.base.errors import ReadError, SeamcarveError, cause_of
from seamcarve.retarget.subject.model.network import Network, is_needed

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE = "model.safetensors"
FOLDER_VARIABLE = "SEAMCARVE_MODEL"

# The CRC of one tensor. The decoder would misread any other network of the same shape.
_FINGERPRINT = "layernorm.weight", 0xAFE421FC
_WAY_OUT = f"set {FOLDER_VARIABLE} to a folder that has {FILE} from {REPOSITORY}"

_networks: dict[str | None, Network] = {}
_loading = threading.Lock()


def is_installed() -> bool:
    """Whether the extra is there. The weights may still have to be fetched."""
    return all(map(find_spec, ("huggingface_hub", "safetensors")))


def load(*, quiet: bool = False) -> Network:
    """The network. Unless `quiet`, a download is announced and shown on standard error."""
    folder = os.environ.get(FOLDER_VARIABLE)
    with _loading:
        if folder not in _networks:
            if not is_installed():
                raise SeamcarveError(
                    "--subject model needs the model extra. Run pip install 'seamcarve[model]'."
                )
            _networks[folder] = _read(os.path.join(folder, FILE) if folder else _fetched(quiet))
        return _networks[folder]


def _fetched(quiet: bool) -> str:
    """The file in the hub's cache. Once it is there, nothing is asked of the network."""
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if isinstance(path := hub.try_to_load_from_cache(REPOSITORY, FILE, revision=REVISION), str):
        return path
    try:
        # This fails at once where a download would try again for half a minute.
        size = hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, FILE, revision=REVISION)).size
        if quiet:
            disable_progress_bars()
        else:
            megabytes = (size or 0) / 1e6
            print(f"Downloading {REPOSITORY} ({megabytes:.0f} MB). It is kept.", file=sys.stderr)
        return hub.hf_hub_download(REPOSITORY, FILE, revision=REVISION)
    except Exception as error:  # The hub's errors have no other base in common.
        if isinstance(error, OSError) and error.errno:
            problem = f"cannot store the model: {cause_of(error)}. Set HF_HOME to another folder"
        else:
            problem = "cannot download the model. Connect to the internet once"
        raise ReadError(f"{problem}, or {_WAY_OUT}.") from error


def _read(path: str) -> Network:
    from safetensors import SafetensorError, safe_open

    name, crc = _FINGERPRINT
    try:
        with safe_open(path, "numpy") as file:
            if zlib.crc32(file.get_tensor(name).tobytes()) == crc:
                return Network(
                    {key: file.get_tensor(key) for key in filter(is_needed, file.keys())}
                )
        problem = "this is another model. Replace it"
    except OSError:
        problem = "the model cannot be read there. Download it"
    except (SafetensorError, TypeError):  # NumPy has no bfloat16.
        problem = "this is damaged, or another model. Delete it"
    raise ReadError(f"{path}: {problem}, or {_WAY_OUT}.")
