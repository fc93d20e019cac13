"""Training configs. They are installed as `spacy_ssa.configs`, for `spacy-ssa init-config`."""
