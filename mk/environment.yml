# What the build needs, for micromamba or conda, which need no root. See the README.
name: cooc
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - make
  - python
  - pkg-config
  - xxhash>=0.8
  - isa-l
  - zstd
  - liblzma-devel
  - bzip2
  - icu
  - simdjson
  - openblas
