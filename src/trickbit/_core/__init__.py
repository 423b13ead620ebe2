"""The Cython bindings, one module for each topic. Nothing here is public."""
