"""Builds one extension module for each Cython file in src/trickbit."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from babel.messages import mofile, pofile
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

HEADERS = Path("cpp/include")

# No -march: each kernel enables its own instructions, and the CPU chooses among them at run time.
# Fused multiply-adds would make the bots' choices differ from one platform to another.
FLAGS = ["-std=c++20", "-O3", "-g0", "-DNDEBUG", "-fvisibility=hidden", "-ffp-contract=off"]

# MSVC lacks the vector extensions that the kernels are written in, so Windows builds with Zig's
# Clang. wheels/make.py sets the TRICKBIT variables to build for other platforms in the same way.
# The platform is that of this Python, which may be an x86-64 one on an ARM computer.
WINDOWS_TARGETS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
PLATFORM = sysconfig.get_platform()
ZIG_TARGET = os.environ.get("TRICKBIT_ZIG_TARGET", WINDOWS_TARGETS.get(PLATFORM, ""))
if os.name == "nt" and not ZIG_TARGET:
    sys.exit(f"On Windows, trickbit needs a 64-bit Python, not {PLATFORM}")
TARGET_PYTHON = Path(os.environ.get("TRICKBIT_TARGET_PYTHON", sys.base_prefix))

# One binary serves CPython 3.11 and later; wheels/README.md has the cost. A free-threaded CPython,
# here by its version such as "314t", has no stable ABI.
IS_FREE_THREADED = sysconfig.get_config_var("Py_GIL_DISABLED")
OWN_VERSION = f"{sysconfig.get_config_var('py_version_nodot')}t" if IS_FREE_THREADED else ""
FREE_THREADED = os.environ.get("TRICKBIT_TARGET_FREE_THREADED", OWN_VERSION)
STABLE_ABI = not FREE_THREADED
if STABLE_ABI:
    FLAGS.append("-DPy_LIMITED_API=0x030B0000")
else:  # Windows' headers need the first; the second lets a class name its public module
    FLAGS += ["-DPy_GIL_DISABLED=1", "-DCYTHON_USE_TYPE_SPECS=1"]

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,  # plain method descriptors are the cheapest to call
    "freethreading_compatible": True,
    # Cython embeds no signature for a class, so a public class's docstring begins with its own.
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


class BuildWithHeaders(build_py):
    """Ships the C++ headers inside the package, for `trickbit.get_include()`."""

    def run(self) -> None:
        super().run()
        self.copy_tree(str(HEADERS), str(Path(self.build_lib, "trickbit", "include")))
        self.copy_file("cpp/trickbitConfig.cmake", str(Path(self.build_lib, "trickbit")))


class BuildWithCatalogues(build_ext):
    """Compiles the gettext catalogues along with the modules, so that a build in place has them."""

    def run(self) -> None:
        super().run()
        folder = Path("src" if self.inplace else self.build_lib, "trickbit", "locale")
        folder.mkdir(exist_ok=True)
        for source in Path("src/trickbit/locale").glob("*.po"):
            with source.open("rb") as text, (folder / f"{source.stem}.mo").open("wb") as compiled:
                mofile.write_mo(compiled, pofile.read_po(text, abort_invalid=True))


class BuildWithZig(BuildWithCatalogues):
    """Compiles and links each module in one call of Zig's Clang."""

    def get_ext_filename(self, fullname: str) -> str:
        suffix = ".pyd" if "windows" in ZIG_TARGET else ".abi3.so" if STABLE_ABI else ".so"
        return os.path.join(*fullname.split(".")) + suffix

    def build_extension(self, ext: Extension) -> None:
        module = Path(self.get_ext_fullpath(ext.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        includes = [HEADERS, TARGET_PYTHON / "include", *TARGET_PYTHON.glob("include/python3*")]
        command = [sys.executable, "-m", "ziglang", "c++", "-target", ZIG_TARGET, *FLAGS]
        command += [f"-I{folder}" for folder in includes]
        command += ["-shared", "-s", *ext.sources, "cpp/no_demangler.cpp", "-o", str(module)]
        if "windows" in ZIG_TARGET:  # without MS_WIN64, pyconfig.h takes pointers to be 4 bytes
            library = f"-lpython{FREE_THREADED or 3}"
            command += ["-DMS_WIN64", f"-L{TARGET_PYTHON / 'libs'}", library]
        elif "macos" in ZIG_TARGET:
            command += ["-undefined", "dynamic_lookup"]
        else:
            command += ["-fPIC"]
        subprocess.run(command, check=True)
        module.with_suffix(".lib").unlink(missing_ok=True)


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[HEADERS.as_posix()],
        depends=sorted(path.as_posix() for path in HEADERS.rglob("*.*")),
        extra_compile_args=FLAGS,
        extra_link_args=["-s"] if sys.platform == "linux" else [],  # no table of symbols
        py_limited_api=STABLE_ABI,
    )


setup(
    package_dir={"": "src"},
    packages=find_packages("src"),
    include_package_data=True,
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("src/trickbit").rglob("*.pyx"))],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    ),
    cmdclass={
        "build_py": BuildWithHeaders,
        "build_ext": BuildWithZig if ZIG_TARGET else BuildWithCatalogues,
    },
    options={
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
