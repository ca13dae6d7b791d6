"""The only code that knows llvmlite or numba's internals."""
