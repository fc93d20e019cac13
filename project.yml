title: Discourse parsing of multi-party conversations
description: >-
  Converts a corpus, trains an SSA-GNN parser on it and scores it:
  `spacy project run all . --vars.corpus stac --vars.config ssa`. docs/training.md has the details.

vars:
  # molweni, stac, msdc, irc, or a folder of your own in assets/ with train, dev and test as .json or .jsonl
  corpus: molweni
  # a file of configs/, and one of its variants in configs/variants.yml
  config: ssa
  variant: default
  seed: 0
  # the GPU to train on, or -1 for the CPU
  gpu: -1
  # the Hugging Face model of transformer.cfg
  encoder: sentence-transformers/all-MiniLM-L6-v2
  lang: en
  version: 0.1.0

directories: [assets, corpus, training, packages]

assets:
  - dest: assets/molweni/train.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/MRC%28withDiscourse%29/train.json
    checksum: 7b59845f2e50749ca7bf7d49e26840eb
    description: Molweni (Li et al. 2020), Apache-2.0
  - dest: assets/molweni/dev.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/DP/dev.json
    checksum: 613ab52784b8558b2e78bcd82143a767
  - dest: assets/molweni/test.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/DP/test.json
    checksum: f1dfd0ca416c6b9a23246e4454496b64
  - dest: assets/stac/STAC.zip
    url: https://raw.githubusercontent.com/Soistesimmer/Structure-Self-Aware/02bc22942350e0c9a31dfc628baa8b131aee65e4/Code4STAC/STAC.zip
    checksum: c9250ce34349bace297c3e39a0efbdf1
    description: STAC (Asher et al. 2016) in the split of Wang et al. 2021, CC BY-NC-SA 4.0
  - dest: assets/msdc/TRAIN_307_bert_reformat.json
    url: https://raw.githubusercontent.com/linagora-labs/MinecraftStucturedDialogueCorpus/8a02832add319006fbed72284ebc4930b28adfe4/data/reformat/TRAIN_307_bert_reformat.json
    checksum: eb274d59fe64447d72de823f358aa3db
    description: MSDC (Thompson et al. 2024), CC0 by its repository and CC BY-NC-SA by DISRPT
  - dest: assets/msdc/VAL_100_bert_reformat.json
    url: https://raw.githubusercontent.com/linagora-labs/MinecraftStucturedDialogueCorpus/8a02832add319006fbed72284ebc4930b28adfe4/data/reformat/VAL_100_bert_reformat.json
    checksum: ad7fb17bc4483f6855580bf4de2c6083
  - dest: assets/msdc/TEST_101_bert_reformat.json
    url: https://raw.githubusercontent.com/linagora-labs/MinecraftStucturedDialogueCorpus/8a02832add319006fbed72284ebc4930b28adfe4/data/reformat/TEST_101_bert_reformat.json
    checksum: 4ecfa216c44e123ef3ca99c770ba72a7
  # A folder has no checksum here: `convert` checks each split's.
  - dest: assets/irc
    git:
      repo: https://github.com/jkkummerfeld/irc-disentanglement
      branch: master
      path: data
    description: Ubuntu IRC (Kummerfeld et al. 2019), CC BY 4.0, as at commit 82ed04f9
  - dest: assets/glove/glove.6B.zip
    url: https://nlp.stanford.edu/data/glove.6B.zip
    extra: true
    description: GloVe vectors (Pennington et al. 2014) for glove.cfg, with `spacy project assets --extra`

workflows:
  all: [convert, train, evaluate]
  bundle: [convert-bundle, train-bundle]
  reproduce: [convert-paper, run-paper]

commands:
  - name: convert
    help: Check the corpus's files and convert its three splits
    script:
      - python -m spacy_ssa prepare ${vars.corpus} --lang ${vars.lang}
    deps: ["assets/${vars.corpus}"]
    outputs: ["corpus/${vars.corpus}/train.spacy", "corpus/${vars.corpus}/dev.spacy", "corpus/${vars.corpus}/test.spacy"]

  - name: train
    help: Train a config on the corpus, choosing the checkpoint on dev
    script:
      - >-
        python -m spacy_ssa train configs/${vars.config}.cfg corpus/${vars.corpus} --variant ${vars.variant}
        --seed ${vars.seed} --gpu ${vars.gpu} --encoder ${vars.encoder} --lang ${vars.lang}
    deps: ["configs/${vars.config}.cfg", configs/variants.yml, "corpus/${vars.corpus}/train.spacy", "corpus/${vars.corpus}/dev.spacy"]
    outputs: ["training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/model-best"]

  - name: evaluate
    help: Score the model on the test split
    script:
      - >-
        python -m spacy_ssa evaluate corpus/${vars.corpus}/test.spacy
        --model training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/model-best
        --output training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/scores.json
    deps: ["corpus/${vars.corpus}/test.spacy", "training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/model-best"]
    outputs: ["training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/scores.json"]

  - name: package
    help: Build the model as a wheel in packages/
    script:
      - >-
        python -m spacy package training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/model-best packages
        --name ssa_${vars.corpus} --version ${vars.version} --build wheel --force
    deps: ["training/${vars.corpus}-${vars.config}-${vars.variant}-${vars.seed}/model-best"]

  - name: glove
    help: Turn the 200-wide GloVe vectors into corpus/glove, for glove.cfg
    script:
      - python -m zipfile --extract assets/glove/glove.6B.zip assets/glove
      - python -m spacy init vectors en assets/glove/glove.6B.200d.txt corpus/glove --attr LOWER
    deps: [assets/glove/glove.6B.zip]
    outputs_no_cache: [corpus/glove]

  - name: convert-bundle
    help: Convert Molweni and IRC, keeping Molweni's dev and test texts out of IRC's train
    script:
      - python -m spacy_ssa prepare molweni
      - python -m spacy_ssa prepare irc --hold-out corpus/molweni/dev.spacy --hold-out corpus/molweni/test.spacy
    deps: [assets/molweni, assets/irc]
    outputs: [corpus/molweni, corpus/irc]

  - name: train-bundle
    help: Train and calibrate the bundled model, and put its weights in the package
    script:
      - python -m spacy train configs/bundled.cfg --output training/bundled --gpu-id ${vars.gpu}
      - >-
        python -m spacy_ssa calibrate training/bundled/model-best corpus/molweni/dev.spacy corpus/irc/dev.spacy
        --bundle spacy_ssa/bundled/network.safetensors
    deps: [configs/bundled.cfg, corpus/molweni, corpus/irc]
    outputs: [training/bundled/model-best]

  - name: pretrain
    help: Train RoBERTa and the network on four corpora at once, for transformer.cfg's variant "pretrained"
    script:
      - python -m spacy_ssa prepare molweni
      - python -m spacy_ssa prepare stac
      - python -m spacy_ssa prepare msdc
      - python -m spacy_ssa prepare irc --hold-out corpus/molweni/dev.spacy --hold-out corpus/molweni/test.spacy
      - python -m spacy train configs/pretrain.cfg --output training/pretrain --gpu-id ${vars.gpu}
    deps: [configs/pretrain.cfg, assets/molweni, assets/stac, assets/msdc, assets/irc]
    outputs: [training/pretrain/model-last]

  - name: convert-paper
    help: Convert the paper's two corpora
    script:
      - python -m spacy_ssa prepare molweni
      - python -m spacy_ssa prepare stac
    deps: [assets/molweni, assets/stac]
    outputs: [corpus/molweni, corpus/stac]

  - name: run-paper
    help: Train the paper's runs that have no scores in results/, and write the tables of docs/paper.md
    script:
      - python -m spacy_ssa reproduce --gpu ${vars.gpu}
    no_skip: true
