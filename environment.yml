name: linreg-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # pip installs the libraries, so that pyproject.toml alone names their versions.
  - pip:
      - -e .
