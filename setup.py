"""Builds one extension module for each Cython file in src/trickbit/_core."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_py import build_py

HEADERS = Path("cpp/include")

# No -march: each kernel enables its own instructions, and the CPU chooses among them at run time.
# Fused multiply-adds would make the bots' choices differ from one platform to another.
FLAGS = ["-std=c++20", "-O3", "-g0", "-DNDEBUG", "-fvisibility=hidden", "-ffp-contract=off"]

DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "autotestdict": False,
    "binding": False,  # plain method descriptors are the cheapest to call
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


class BuildWithHeaders(build_py):
    """Ships the C++ headers inside the package, for `trickbit.get_include()`."""

    def run(self) -> None:
        super().run()
        self.copy_tree(str(HEADERS), str(Path(self.build_lib, "trickbit", "include")))
        self.copy_file("cpp/trickbitConfig.cmake", str(Path(self.build_lib, "trickbit")))


def extension(source: Path) -> Extension:
    return Extension(
        f"trickbit._core.{source.stem}",
        [source.as_posix()],
        language="c++",
        include_dirs=[HEADERS.as_posix()],
        depends=sorted(path.as_posix() for path in HEADERS.rglob("*.*")),
        extra_compile_args=FLAGS,
    )


setup(
    package_dir={"": "src"},
    packages=find_packages("src"),
    include_package_data=True,
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("src/trickbit/_core").glob("*.pyx"))],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    ),
    cmdclass={"build_py": BuildWithHeaders},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
