# For bioconda-recipes. There, `source` must give the url and sha256 of a released archive, and `about` a `home`.
{% set version = "0.1.0" %}

package:
  name: rnafate
  version: {{ version }}

source:
  path: ../..

build:
  number: 0
  noarch: python
  script: {{ PYTHON }} -m pip install . --no-deps --no-build-isolation -vv
  run_exports:
    - {{ pin_subpackage("rnafate", max_pin="x.x") }}
  entry_points:
    - rnafate = rnafate.cli.dispatch:main
    - rnafate-featurize = rnafate.cli.featurize:main
    - rnafate-labels = rnafate.cli.labels:main
    - rnafate-train = rnafate.cli.train:main
    - rnafate-predict = rnafate.cli.predict:main
    - rnafate-evaluate = rnafate.cli.evaluate:main
    - rnafate-explain = rnafate.cli.explain:main
    - rnafate-motifs = rnafate.cli.motifs:main
    - rnafate-ablate = rnafate.cli.ablate:main
    - rnafate-intron-extract = rnafate.cli.intron_extract:main
    - rnafate-intron-score = rnafate.cli.intron_score:main
    - rnafate-intron-correct = rnafate.cli.intron_correct:main
    - rnafate-intron-filter = rnafate.cli.intron_filter:main
    - rnafate-intron-simulate = rnafate.cli.intron_simulate:main
    - rnafate-intron-train = rnafate.cli.intron_train:main
    - rnafate-report = rnafate.cli.report:main
    - rnafate-index = rnafate.cli.index:main
    - rnafate-split = rnafate.cli.split:main
    - rnafate-merge = rnafate.cli.merge:main

requirements:
  host:
    - python >=3.11
    - hatchling >=1.27
    - pip
  run:
    - python >=3.11
    - biopython >=1.84
    - itables >=2.9,<3
    - jinja2 >=3.1
    - joblib >=1.4
    - lightgbm >=4.4
    - logomaker >=0.8.7
    - mappy >=2.28
    - matplotlib-base >=3.8
    - numpy >=2.0
    - pandas >=2.3
    - py-xgboost >=2.1
    - pyarrow >=17
    - pydeseq2 >=0.5.2
    - pysam >=0.22
    - python-calamine >=0.2.3
    - python-isal >=1.6
    - scikit-learn >=1.6
    - scipy >=1.13
    - threadpoolctl >=3.5
    - tqdm >=4.66
    - viennarna >=2.6
    - xopen >=2.0

test:
  imports:
    - rnafate
  commands:
    - rnafate --help
    - rnafate intron-extract chr1:101-200:+ | grep chr1

about:
  summary: Which introns are real, where each RNA goes in the cell, and why
  license: MIT
  license_family: MIT
  license_file: LICENSE
