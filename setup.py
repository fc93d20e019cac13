from setuptools import find_packages, setup

# The project's configs are installed with the package, for `spacy-ssa init-config`.
setup(
    packages=[*find_packages(include=["spacy_ssa*"]), "spacy_ssa.configs"],
    package_dir={"spacy_ssa": "spacy_ssa", "spacy_ssa.configs": "configs"},
)
