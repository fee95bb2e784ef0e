# conda-forge has no TensorFlow 2.19.1 for macOS, so there the libraries come from PyPI.
name: authbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # LightGBM's wheel comes without its OpenMP runtime.
  - llvm-openmp
  - pip
  - pip:
      - -e .[dev]
