channels:
  - conda-forge
  - bioconda
dependencies:
  - bioconda::rnafate=0.1.0
