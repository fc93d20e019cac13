# For each config: overrides by corpus, and named variants, which are applied after them.
# "network." is short for "components.ssa_parser.model.network.". A variant with a "teacher"
# has that variant trained first, once for each corpus, and distils from it.
ssa:
  corpora: &corpora
    molweni:
      training.dropout: 0.2
      training.batcher.size: 200
      training.max_steps: 1600
      training.eval_frequency: 200
  variants:
    teacher:
      network.architecture: teacher
      corpora.dev.for_teacher: true
    recognition:
      network.recognition_weight: 0.2
    distillation:
      teacher: teacher
      network.distillation_weight: 3.0
    full: &full
      teacher: teacher
      network.recognition_weight: 0.2
      network.distillation_weight: 3.0
    fix-edge-rep:
      network.edge_states: fixed
    node-rep:
      network.heads_read: nodes
    share-edge-rep:
      <<: *full
      network.edge_states: shared
      network.edge_width: 256
    hgru:
      network.architecture: hgru
    deep-sequential:
      network.architecture: deep_sequential
    deep-sequential-ns:
      network.architecture: deep_sequential
      network.structured_vectors: false
    deep-sequential-share:
      network.architecture: deep_sequential
      network.separate_encoders: false

glove:
  corpora: *corpora
  variants:
    default:
      paths.vectors: corpus/glove
    en-core-web-md:
      paths.vectors: en_core_web_md

transformer:
  corpora:
    molweni:
      training.dropout: 0.1
      training.batcher.size: 200
      training.max_steps: 800
      training.eval_frequency: 200
  variants:
    # As in the paper: each unit is encoded alone, and edges have only its three features.
    paper: &paper
      components.ssa_parser.model.tok2vec.whole_dialogue: false
      network.features: []
      network.recognition_weight: 0.2
    paper-hgru:
      <<: *paper
      network.architecture: hgru
      network.recognition_weight: 0.0
