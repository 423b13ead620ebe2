"""What can be checked in a wheel without running it."""

import re
import sys
import tempfile
import zipfile
from pathlib import Path

from platforms import STABLE, Abi, Platform
from workshop import tool

LARGEST_WHEEL = 4_000_000

# The libraries that every machine of a platform has.
LIBRARIES = {
    "manylinux": r"lib(c|m|dl|pthread)\.so\.\d|ld-linux.*",
    "musllinux": r"libc\.musl-\w+\.so\.1",
    "macosx": r"/usr/lib/libSystem\.B\.dylib",
    "win": r"(?i)python3(\d+t)?\.dll|kernel32\.dll|api-ms-win-(crt|core)-.*",
}


def require(holds: object, wheel: Path, fault: str) -> None:
    if not holds:
        sys.exit(f"{wheel.name}: {fault}")


def describe(module: Path) -> tuple[bool, set[str], list[str]]:
    """Whether a binary is for 64-bit Arm (or else x86-64), its exports, and what it links to."""
    import lief

    lief.logging.disable()  # it remarks on every Mach-O file that Zig links
    binary = lief.parse(module)
    kinds = lief.Header.ARCHITECTURES
    is_arm = {kinds.ARM64: True, kinds.X86_64: False}[binary.abstract.header.architecture]
    exports = {function.name.lstrip("_") for function in binary.exported_functions}
    libraries = [name for name in binary.abstract.libraries if not name.endswith(module.name)]
    return is_arm, exports, libraries


def audit(wheel: Path, platform: Platform, abi: Abi) -> None:
    require(wheel.stat().st_size < LARGEST_WHEEL, wheel, "larger than 4 MB")
    tool("twine", "check", "--strict", wheel)
    if abi is STABLE:
        tool("abi3audit", "--strict", wheel)
    if "linux" in platform.tag:
        verdict = " ".join(tool("auditwheel", "show", wheel).split())
        require(f'platform tag: "{platform.tag}"' in verdict, wheel, verdict)
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        (metadata,) = Path(folder).glob("*.dist-info/WHEEL")
        require(f"Tag: {abi.tag}-{platform.tag}\n" in metadata.read_text(), wheel, "wrong tag")
        binaries = [file for file in Path(folder).rglob("*") if file.suffix in (".so", ".pyd")]
        require(len(binaries) == 1, wheel, f"{len(binaries)} binaries in place of one library")
        is_arm, exports, libraries = describe(binaries[0])
        require(is_arm == platform.is_arm, wheel, "for another CPU")
        stubs = list(Path(folder).glob("trickbit/**/*.pyi"))
        require(stubs, wheel, "no modules")
        for stub in stubs:
            entry_point = "_".join(["PyInit", *stub.relative_to(folder).with_suffix("").parts])
            require(entry_point in exports, wheel, f"{entry_point} is missing")
        for library in libraries:
            allowed = re.fullmatch(LIBRARIES[platform.tag.split("_")[0]], library)
            require(allowed, wheel, f"links to {library}")
