"""Builds an extension module of each Cython file in src/trickbit."""

import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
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
LINK_FLAGS = ["-s"] if sys.platform == "linux" else []  # no table of symbols

# MSVC lacks the vector extensions that the kernels are written in, so Windows builds with Zig's
# Clang. wheels/make.py sets the TRICKBIT variables to build for other platforms in the same way.
# The platform is that of this Python, which may be an x86-64 one on an ARM computer.
WINDOWS_TARGETS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
PLATFORM = sysconfig.get_platform()
ZIG_TARGET = os.environ.get("TRICKBIT_ZIG_TARGET", WINDOWS_TARGETS.get(PLATFORM, ""))
if os.name == "nt" and not ZIG_TARGET:
    sys.exit(f"On Windows, trickbit needs a 64-bit Python, not {PLATFORM}")
TARGET_PYTHON = Path(os.environ.get("TRICKBIT_TARGET_PYTHON", sys.base_prefix))
IS_FOR_WINDOWS = "windows" in ZIG_TARGET

# In one library, the modules share the solvers, the weights and the C++ runtime. _base/library.py
# imports them from it. The dot within its name keeps tools from taking it for a module.
LIBRARY = "_modules.all.pyd" if IS_FOR_WINDOWS else "_modules.all.so"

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


class BuildModules(build_ext):
    """Links the modules into one library, or in place each by itself, which is quicker to redo."""

    def run(self) -> None:
        self.separately = self.inplace  # which setuptools clears while it builds
        super().run()
        self.compile_catalogues()

    def compile_catalogues(self) -> None:
        """They are built with the modules, so that a build in place has them."""
        folder = Path("src" if self.inplace else self.build_lib, "trickbit", "locale")
        folder.mkdir(exist_ok=True)
        for source in Path("src/trickbit/locale").glob("*.po"):
            with source.open("rb") as text, (folder / f"{source.stem}.mo").open("wb") as compiled:
                mofile.write_mo(compiled, pofile.read_po(text, abort_invalid=True))

    def build_extensions(self) -> None:
        if self.separately:
            super().build_extensions()
            return
        for ext in self.extensions:  # a file left by a build in place would hide the library's
            Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        with ThreadPoolExecutor(self.parallel) as pool:
            objects = list(pool.map(self.compile, self.extensions, map(renamings, self.extensions)))
        self.link(objects, Path(self.build_lib, "trickbit", LIBRARY))

    def compile(self, ext: Extension, macros: list[str]) -> str:
        """Returns the object file."""
        (compiled,) = self.compiler.compile(
            ext.sources,
            output_dir=self.build_temp,
            include_dirs=ext.include_dirs,
            extra_postargs=[*FLAGS, *macros],
        )
        return compiled

    def link(self, objects: list[str], output: Path) -> None:
        self.compiler.link_shared_object(
            objects, str(output), extra_postargs=LINK_FLAGS, target_lang="c++"
        )


class BuildWithZig(BuildModules):
    """Compiles and links with Zig's Clang."""

    def get_ext_filename(self, fullname: str) -> str:
        suffix = ".pyd" if IS_FOR_WINDOWS else ".abi3.so" if STABLE_ABI else ".so"
        return os.path.join(*fullname.split(".")) + suffix

    def build_extension(self, ext: Extension) -> None:
        self.link([self.compile(ext, [])], Path(self.get_ext_fullpath(ext.name)))

    def compile(self, ext: Extension, macros: list[str]) -> str:
        compiled = Path(self.build_temp, f"{ext.name}.o")
        includes = [HEADERS, TARGET_PYTHON / "include", *TARGET_PYTHON.glob("include/python3*")]
        options = [*macros, *(f"-I{folder}" for folder in includes)]
        # Without MS_WIN64, pyconfig.h takes pointers to be 4 bytes.
        options.append("-DMS_WIN64" if IS_FOR_WINDOWS else "-fPIC")
        self.zig([*options, "-c", *ext.sources], compiled)
        return str(compiled)

    def link(self, objects: list[str], output: Path) -> None:
        if IS_FOR_WINDOWS:
            options = [f"-L{TARGET_PYTHON / 'libs'}", f"-lpython{FREE_THREADED or 3}"]
            options.append(f"-Wl,--out-implib,{Path(self.build_temp, output.stem)}.lib")
        elif "macos" in ZIG_TARGET:
            options = ["-undefined", "dynamic_lookup"]
        else:
            options = ["-fPIC"]
        self.zig(["-shared", "-s", *objects, "cpp/no_demangler.cpp", *options], output)

    def zig(self, arguments: list[str], output: Path) -> None:
        output.parent.mkdir(parents=True, exist_ok=True)
        compiler = [sys.executable, "-m", "ziglang", "c++", "-target", ZIG_TARGET]
        subprocess.run([*compiler, *FLAGS, *arguments, "-o", output], check=True)


def renamings(ext: Extension) -> list[str]:
    """Macros that make a module's global symbols differ from those of the other modules."""
    whole_name = ext.name.replace(".", "_")
    entry_point = f"PyInit_{ext.name.rpartition('.')[2]}"
    helper = "__Pyx_ApplySequenceOrMappingFlag"  # of memoryviews; Cython does not make it static
    return [f"-D{entry_point}=PyInit_{whole_name}", f"-D{helper}={helper}_{whole_name}"]


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[HEADERS.as_posix()],
        depends=sorted(path.as_posix() for path in HEADERS.rglob("*.*")),
        extra_compile_args=FLAGS,
        extra_link_args=LINK_FLAGS,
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
        "build_ext": BuildWithZig if ZIG_TARGET else BuildModules,
    },
    options={
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
