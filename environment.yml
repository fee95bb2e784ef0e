name: authbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # TensorFlow and torch must come from one source, or they disagree about the C++ runtime.
  - tensorflow-cpu=2.19.1
  - pytorch-cpu=2.10.0
  - keras=3.15.1
  - lightgbm=4.7.0
  - numpy=1.26.0
  - pandas=2.3.3
  - scikit-learn=1.9.1
  - scipy=1.16.3
  - pyarrow<24
  - matplotlib-base
  - pip
  - pip:
      # The library itself, and the rest of what pyproject.toml lists.
      - -e .[dev]
