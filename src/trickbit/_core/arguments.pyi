# For Cython only: arguments.pxd declares what this module gives.
