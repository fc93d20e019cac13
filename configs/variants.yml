# For each config: overrides by corpus, then those of a named variant, then the variant's own by corpus.
# "network." and "tok2vec." are short for those blocks of components.ssa_parser.model. A variant with
# a "teacher" has that variant trained first, once for each corpus, and distils from it.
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
    stac:
      network.one_thread: true
    molweni:
      network.one_thread: true
      network.backward_links: false
      tok2vec.whole_dialogue: true
      training.dropout: 0.1
      training.batcher.size: 200
      training.max_steps: 800
      training.eval_frequency: 200
    msdc:
      network.one_thread: true
  variants:
    # Goes on from what `spacy project run pretrain` leaves.
    pretrained:
      paths.init_from: training/pretrain/model-last
      tok2vec.name: roberta-base
      tok2vec.whole_dialogue: true
      tok2vec.overlap: 48
      tok2vec.frozen_layers: 4
      tok2vec.learn_rate_scale: 0.05
      training.batcher.size: 100
      training.batcher.sort_within: 6
      training.max_steps: 400
      training.optimizer.learn_rate.warmup_steps: 30
      corpora:
        molweni:
          # Most of the first stage is Molweni, and more of it lowers Link&Rel on dev.
          training.max_steps: 1
        msdc:
          tok2vec.encoder_dropout: false
          training.max_steps: 300
    # As in the paper: each unit is encoded alone, and edges have only its three features.
    paper: &paper
      tok2vec.whole_dialogue: false
      network.features: []
      network.joint_softmax: false
      network.backward_links: false
      network.one_thread: false
      network.recognition_weight: 0.2
    paper-hgru:
      <<: *paper
      network.architecture: hgru
      network.recognition_weight: 0.0
