# For each config: overrides by corpus, and named variants, which are applied after them.
ssa:
  corpora:
    molweni:
      training.dropout: 0.2
      training.batcher.size: 200
      training.max_steps: 2400
      training.eval_frequency: 200
