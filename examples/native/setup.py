"""Builds playouts.pyx: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import trickbit

extension = Extension(
    "playouts",
    ["playouts.pyx"],
    language="c++",
    include_dirs=[trickbit.get_include()],
    extra_compile_args=["-std=c++20", "-O3"],
)
setup(ext_modules=cythonize([extension], build_dir="build", language_level=3))
