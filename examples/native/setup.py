"""Builds the Cython examples: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import trickbit

flags = ["-std=c++20", "-O3"]
if trickbit.simd() in ("avx2", "avx512"):  # then the processor counts and picks bits by itself
    flags.append("-march=x86-64-v3")

extension = Extension(
    "*",
    ["*.pyx"],
    language="c++",
    include_dirs=[trickbit.get_include()],
    extra_compile_args=flags,
)
setup(ext_modules=cythonize([extension], build_dir="build", language_level=3))
