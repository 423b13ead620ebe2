"""Where the C++ headers are."""

import os


def get_include() -> str:
    """The folder to put on a C++ compiler's include path. Its parent is CMake's `trickbit_DIR`."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "include")
    in_checkout = os.path.normpath(os.path.join(package, "..", "..", "cpp", "include"))
    return installed if os.path.isdir(installed) else in_checkout
