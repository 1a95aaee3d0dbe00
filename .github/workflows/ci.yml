name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make test

  # The Docker engine and the newest Nextflow, which `make test-platforms` does not cover.
  pipeline:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        nextflow: ["23.10.1", "latest-stable"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: nf-core/setup-nextflow@v2
        with:
          version: ${{ matrix.nextflow }}
      - run: containers/build docker
      - run: nextflow run . -profile test,docker
      - name: Compare with the plain command
        run: |
          docker run --rm -i "$(docker images localhost/rnafate --quiet)" rnafate predict - <test-data/transcripts.fa |
            cmp - results/samples/sequences/sequences.predictions.tsv

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, pipeline]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: eWaterCycle/setup-apptainer@v2
        with:
          apptainer-version: 1.4.5
      - name: Build both images
        run: |
          echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
          containers/build docker
          # Fails unless the tag names the package's version.
          docker save "localhost/rnafate:${GITHUB_REF_NAME#v}" -o "rnafate-${GITHUB_REF_NAME#v}.docker.tar"
          sudo env "PATH=$PATH" IMAGE="rnafate-${GITHUB_REF_NAME#v}.sif" containers/build apptainer
          sudo env "PATH=$PATH" apptainer exec "rnafate-${GITHUB_REF_NAME#v}.sif" rnafate --version
      - name: Attach them to a release
        run: |
          gzip "rnafate-$VERSION.docker.tar"
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "rnafate-$VERSION".*
      - name: Push to the registry that the repository's variable REGISTRY names
        if: vars.REGISTRY != ''
        env:
          REGISTRY: ${{ vars.REGISTRY }}
          LOGIN: ${{ vars.REGISTRY_USER || github.actor }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD || github.token }}
        run: |
          docker login "$REGISTRY" --username "$LOGIN" --password-stdin <<<"$PASSWORD"
          docker tag "localhost/rnafate:$VERSION" "$REGISTRY/${GITHUB_REPOSITORY,,}:$VERSION"
          docker push "$REGISTRY/${GITHUB_REPOSITORY,,}:$VERSION"
