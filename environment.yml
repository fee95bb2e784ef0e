# conda-forge has no TensorFlow for Python 3.14, and TensorFlow and torch must come from one source, or they
# disagree about the C++ runtime. So conda brings Python, and the libraries come from PyPI.
name: authbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  # On macOS, LightGBM's wheel comes without its OpenMP runtime.
  - llvm-openmp
  - pip
  - pip:
      # The library itself, and all that pyproject.toml lists.
      - -e .[dev]
