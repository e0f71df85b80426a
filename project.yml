title: spacy_syntsent
description: >
  Train, evaluate and export the parsers and the polarity tagger, fit the default lexicons, and
  rebuild the papers' tables. docs/training.md explains the steps.

vars:
  lang: en
  # configs/languages/<recipe>.toml says what the pipeline learns from.
  recipe: ${vars.lang}
  # A local folder to take the treebanks from. The steps that read rated corpora need it.
  data: ""
  encoder: sentence-transformers/all-MiniLM-L6-v2
  gpu: -1
  # Which run in training/<lang> to export, evaluate or package: gold, sm, md, trf or paper.
  run: gold
  gold_steps: 3000
  trf_steps: 2200
  md_steps: 20000
  sm_steps: 30000
  # How many times over the small parser sees the gold trees.
  gold_weight: 3
  paper_steps: 3000
  # The polarity tagger: its settings, its working folder, and the pretrained models it starts from.
  polarity_config: configs/polarity.toml
  polarity: training/polarity
  polarity_teacher: FacebookAI/xlm-roberta-large
  polarity_guide: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  # Which network in that folder to export (student, further or final), and where to.
  polarity_run: as-read
  polarity_file: spacy_syntsent/data/polarity_tagger.onnx
  # What benchmark-against compares with.
  commit: 4ba7a2d
  ud: https://raw.githubusercontent.com/UniversalDependencies

directories: [assets, corpus, training]

# Nothing is downloaded when `data` is set: any value makes these assets extra.
assets:
  - dest: assets/downloads/en_ewt/train.conllu
    url: ${vars.ud}/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-train.conllu
    extra: ${vars.data}
  - dest: assets/downloads/en_ewt/dev.conllu
    url: ${vars.ud}/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-dev.conllu
    extra: ${vars.data}
  - dest: assets/downloads/en_ewt/test.conllu
    url: ${vars.ud}/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-test.conllu
    extra: ${vars.data}
  - dest: assets/downloads/en_pud/test.conllu
    url: ${vars.ud}/UD_English-PUD/e173a1be1b442faf34e7d5a502189ad5d9d1e197/en_pud-ud-test.conllu
    extra: ${vars.data}
  - dest: assets/downloads/es_gsd/train.conllu
    url: ${vars.ud}/UD_Spanish-GSD/85cc9ba98d7e91b536e5c3da2956e8c2f818ad1f/es_gsd-ud-train.conllu
    extra: true
  - dest: assets/downloads/es_gsd/dev.conllu
    url: ${vars.ud}/UD_Spanish-GSD/85cc9ba98d7e91b536e5c3da2956e8c2f818ad1f/es_gsd-ud-dev.conllu
    extra: true
  - dest: assets/downloads/es_gsd/test.conllu
    url: ${vars.ud}/UD_Spanish-GSD/85cc9ba98d7e91b536e5c3da2956e8c2f818ad1f/es_gsd-ud-test.conllu
    extra: true
  - dest: assets/downloads/es_ancora/train.conllu
    url: ${vars.ud}/UD_Spanish-AnCora/5e396f2298377c67411ec2362976148d1b6ddde6/es_ancora-ud-train.conllu
    extra: true
  - dest: assets/downloads/es_ancora/test.conllu
    url: ${vars.ud}/UD_Spanish-AnCora/5e396f2298377c67411ec2362976148d1b6ddde6/es_ancora-ud-test.conllu
    extra: true

workflows:
  # From a treebank to a small pipeline, in minutes, with no pretrained model.
  all: [unpack, convert, train-gold, export, evaluate]
  # The shipped pipelines. Give --vars.run sm and --vars.data.
  distil: [unpack, convert, train-trf, teach-md, train-md, export-md, teach, train-sm, export, evaluate]
  # The shipped polarity tagger. Give --vars.data.
  polarity:
    [train-teacher, label, teach-guide, teach-student, teach-further, teach-stand-ins, evaluate-polarity,
     export-polarity]
  reproduce: [reproduce-selsp, reproduce-gins, reproduce-band, reproduce-tass]

commands:
  - name: unpack
    help: Unpack the recipe's treebanks, and fail if one is missing or has the wrong checksum.
    script:
      - python -m scripts.unpack configs/languages/${vars.recipe}.toml assets --data=${vars.data}

  - name: convert
    help: Convert the treebanks to spaCy's format.
    script:
      - python -m scripts.convert configs/languages/${vars.recipe}.toml assets corpus/${vars.lang}
    deps:
      - configs/languages/${vars.recipe}.toml
      - assets/treebanks
    outputs:
      - corpus/${vars.lang}/train.spacy
      - corpus/${vars.lang}/dev.spacy

  # The training steps list no outputs: they tell for themselves whether to skip, resume or restart.
  - name: train-gold
    help: Train the small parser on gold trees alone.
    script:
      - >-
        python -m scripts.train configs/gold.cfg training/${vars.lang}/gold --gpu ${vars.gpu}
        --nlp.lang ${vars.lang} --vars.steps ${vars.gold_steps}
        --paths.train corpus/${vars.lang}/train.spacy --paths.dev corpus/${vars.lang}/dev.spacy

  - name: train-trf
    help: Train the large parser.
    script:
      - >-
        python -m scripts.train configs/trf.cfg training/${vars.lang}/trf --gpu ${vars.gpu}
        --nlp.lang ${vars.lang} --vars.steps ${vars.trf_steps} --vars.encoder ${vars.encoder}
        --paths.train corpus/${vars.lang}/train.spacy --paths.dev corpus/${vars.lang}/dev.spacy

  - name: train-paper
    help: Train DistilBERT with the SELSP paper's recipe.
    script:
      - >-
        python -m scripts.train configs/paper.cfg training/${vars.lang}/paper --gpu ${vars.gpu}
        --nlp.lang ${vars.lang} --vars.steps ${vars.paper_steps}
        --paths.train corpus/${vars.lang}/train.spacy --paths.dev corpus/${vars.lang}/dev.spacy

  - name: teach-md
    help: Have the large parser parse a part of the reviews, news and posts.
    script:
      - >-
        python -m scripts.teach configs/languages/${vars.recipe}.toml
        training/${vars.lang}/trf/model-last corpus/${vars.lang} --data=${vars.data} --gpu ${vars.gpu}
        --output corpus/${vars.lang}/md --share 0.4
    deps:
      - configs/languages/${vars.recipe}.toml
      - training/${vars.lang}/trf/model-last/meta.json
    outputs:
      - corpus/${vars.lang}/md/taught.spacy
      - corpus/${vars.lang}/md/tagged.spacy

  - name: train-md
    help: Train the middle parser, which is nearly as good as the large one and far faster.
    script:
      - >-
        python -m scripts.train configs/sm.cfg training/${vars.lang}/md --gpu ${vars.gpu}
        --nlp.lang ${vars.lang} --vars.steps ${vars.md_steps} --vars.encoder ${vars.encoder}
        --vars.gold_weight 2 --components.head_tagger.model.pair_width 64
        --components.head_tagger.model.encoder.width 96 --components.head_tagger.model.encoder.depth 3
        --components.head_tagger.model.encoder.hidden 256 --components.head_tagger.model.encoder.heads 3
        --paths.train corpus/${vars.lang}/md/tagged.spacy --paths.taught corpus/${vars.lang}/md/taught.spacy
        --paths.dev corpus/${vars.lang}/dev.spacy

  - name: export-md
    help: Export the middle parser, so that it teaches quickly.
    script:
      - >-
        python -m scripts.export configs/languages/${vars.recipe}.toml
        training/${vars.lang}/md/model-last corpus/${vars.lang}
        training/${vars.lang}/md-pipeline --name syntsent_md
    deps:
      - training/${vars.lang}/md/model-last/meta.json
    outputs:
      - training/${vars.lang}/md-pipeline/head_tagger/model

  - name: teach
    help: Have the middle parser parse all of them.
    script:
      - >-
        python -m scripts.teach configs/languages/${vars.recipe}.toml
        training/${vars.lang}/md-pipeline corpus/${vars.lang} --data=${vars.data}
    deps:
      - configs/languages/${vars.recipe}.toml
      - training/${vars.lang}/md-pipeline/head_tagger/model
    outputs:
      - corpus/${vars.lang}/taught.spacy
      - corpus/${vars.lang}/tagged.spacy

  - name: train-sm
    help: Train the small parser on the gold trees and the teacher's.
    script:
      - >-
        python -m scripts.train configs/sm.cfg training/${vars.lang}/sm --gpu ${vars.gpu}
        --nlp.lang ${vars.lang} --vars.steps ${vars.sm_steps} --vars.encoder ${vars.encoder}
        --vars.gold_weight ${vars.gold_weight}
        --paths.train corpus/${vars.lang}/tagged.spacy --paths.taught corpus/${vars.lang}/taught.spacy
        --paths.dev corpus/${vars.lang}/dev.spacy

  - name: export
    help: Make a run into a whole pipeline, with lemmas and rules. A small one runs without torch.
    script:
      - >-
        python -m scripts.export configs/languages/${vars.recipe}.toml
        training/${vars.lang}/${vars.run}/model-last corpus/${vars.lang}
        training/${vars.lang}/${vars.run}-pipeline --name syntsent_${vars.run}
    deps:
      - training/${vars.lang}/${vars.run}/model-last/meta.json

  - name: evaluate
    help: Score an exported pipeline on the test treebanks, with the CoNLL 2018 scorer.
    script:
      - >-
        python -m scripts.evaluate_parser configs/languages/${vars.recipe}.toml assets
        --model training/${vars.lang}/${vars.run}-pipeline

  - name: package
    help: Make an exported pipeline into a wheel that spacy.load finds by name.
    script:
      - >-
        python -m spacy package training/${vars.lang}/${vars.run}-pipeline training/${vars.lang}
        --build wheel --force

  - name: bundle
    help: Put the taught small pipeline into the package.
    script:
      - >-
        python -m scripts.export configs/languages/${vars.recipe}.toml
        training/${vars.lang}/sm/model-last corpus/${vars.lang}
        spacy_syntsent/data/${vars.lang}/pipeline --bundle

  - name: train-teacher
    help: Train the polarity tagger's teacher on labelled corpora.
    script:
      - >-
        python -m scripts.polarity.pack ${vars.polarity_config} teacher ${vars.polarity_teacher}
        ${vars.polarity}/gold.npz --data=${vars.data}
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} teacher ${vars.polarity}/gold.npz
        ${vars.polarity_teacher} ${vars.polarity}/teacher --gpu ${vars.gpu}

  - name: label
    help: Have that teacher label reviews, news and posts.
    script:
      - >-
        python -m scripts.polarity.label ${vars.polarity_config} ${vars.polarity}/teacher
        ${vars.polarity_teacher} ${vars.polarity}/labels --data=${vars.data} --gpu ${vars.gpu}

  - name: teach-guide
    help: Choose the pieces, and teach those labels to the first guide and to its half.
    script:
      - >-
        python -m scripts.polarity.pack ${vars.polarity_config} taught ${vars.polarity_guide}
        ${vars.polarity}/taught.npz --data=${vars.data} --labels ${vars.polarity}/labels
        --vocabulary ${vars.polarity}/tokenizer.json
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} first-guide
        ${vars.polarity}/taught.npz ${vars.polarity_guide} ${vars.polarity}/first-guide
        --tokenizer ${vars.polarity}/tokenizer.json --gpu ${vars.gpu}
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} guide ${vars.polarity}/taught.npz
        ${vars.polarity}/first-guide ${vars.polarity}/guide --guide ${vars.polarity}/first-guide
        --gpu ${vars.gpu}

  - name: teach-student
    help: Teach the student, from the labels and the first guide.
    script:
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} student ${vars.polarity}/taught.npz
        ${vars.polarity}/first-guide ${vars.polarity}/student --guide ${vars.polarity}/first-guide
        --gpu ${vars.gpu}

  - name: teach-further
    help: Teach the student further, from the labels and the guide.
    script:
      - >-
        python -m scripts.polarity.pack ${vars.polarity_config} none ${vars.polarity}/tokenizer.json
        ${vars.polarity}/labels.npz --data=${vars.data} --labels ${vars.polarity}/labels
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} further ${vars.polarity}/labels.npz
        ${vars.polarity}/student ${vars.polarity}/further --guide ${vars.polarity}/guide
        --gpu ${vars.gpu}
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} final ${vars.polarity}/labels.npz
        ${vars.polarity}/further ${vars.polarity}/final --guide ${vars.polarity}/guide
        --gpu ${vars.gpu}

  - name: teach-stand-ins
    help: Teach the student the same labels on text with stand-ins, as the pipeline shows it.
    script:
      - >-
        python -m scripts.polarity.pack ${vars.polarity_config} none ${vars.polarity}/tokenizer.json
        ${vars.polarity}/as-read.npz --data=${vars.data} --labels ${vars.polarity}/labels --as-read 40000
      - >-
        python -m scripts.polarity.teach ${vars.polarity_config} as-read ${vars.polarity}/as-read.npz
        ${vars.polarity}/final ${vars.polarity}/as-read --gpu ${vars.gpu}

  - name: evaluate-polarity
    help: Score the guide, and the first and last student, by themselves, on Develop sets.
    script:
      - >-
        python -m scripts.polarity.pack ${vars.polarity_config} develop
        ${vars.polarity}/tokenizer.json ${vars.polarity}/develop.npz --data=${vars.data}
      - >-
        python -m scripts.polarity.evaluate ${vars.polarity}/develop.npz ${vars.polarity}/guide
        ${vars.polarity}/student ${vars.polarity}/${vars.polarity_run} --gpu ${vars.gpu}

  - name: export-polarity
    help: Put a student into the package, as ONNX in 8 bits.
    script:
      - >-
        python -m scripts.polarity.export ${vars.polarity}/${vars.polarity_run}
        ${vars.polarity}/tokenizer.json ${vars.polarity_file}

  - name: compare-encodings
    help: Train the small encoder with each encoding, on one budget, and score them on dev.
    script:
      - python -m scripts.compare_encodings corpus/${vars.lang} training/${vars.lang} --lang ${vars.lang}

  - name: fit-lexicon
    help: Fit the default lexicon through the rules.
    script:
      - >-
        python -m scripts.fit_lexicon configs/languages/${vars.recipe}.toml
        spacy_syntsent/data/${vars.lang}/lexicon.tsv --data=${vars.data}

  - name: list-spellings
    help: List the words whose misspellings are read, and the real words that look like those.
    script:
      - python -m scripts.list_spellings ${vars.lang} spacy_syntsent/data/${vars.lang}/spellings.tsv

  - name: tune-rules
    help: Suggest the rules' weights and the neutral bands, on the Develop sets.
    script:
      - python -m scripts.tune_rules --data=${vars.data}

  - name: check-floors
    help: Score the Develop sets, and fail below their floors.
    script:
      - python -m scripts.evaluate_sentiment develop --data=${vars.data}

  - name: evaluate-sentiment
    help: Score the Report sets.
    script:
      - python -m scripts.evaluate_sentiment report --data=${vars.data}

  - name: evaluate-targets
    help: Score the targets of opinions.
    script:
      - python -m scripts.evaluate_targets test --data=${vars.data}
      - python -m scripts.evaluate_targets test --rules-only --data=${vars.data}

  - name: evaluate-topics
    help: Score the shipped topics against two corpora's categories.
    script:
      - python -m scripts.evaluate_topics test --data=${vars.data}
      - python -m scripts.evaluate_topics test --rules-only --data=${vars.data}

  - name: ablate
    help: Measure what each rule is worth, and the tree against a window.
    script:
      - python -m scripts.ablate configs/languages/${vars.recipe}.toml --data=${vars.data}

  - name: benchmark
    help: Time the pipeline beside its peers.
    script:
      - python -m scripts.benchmark --data=${vars.data}

  - name: benchmark-against
    help: Time this checkout beside an earlier commit, and a file job beside a VADER loop.
    script:
      - python -m scripts.benchmark_against ${vars.commit} --data=${vars.data}

  - name: benchmark-jobs
    help: Measure loading, one text, workers and memory.
    script:
      - python -m scripts.benchmark_jobs --data=${vars.data}

  - name: benchmark-report
    help: Build a report on 100,000 rows, and time it in Chromium.
    script:
      - python -m scripts.benchmark_report --data=${vars.data}

  - name: reproduce-selsp
    help: Rebuild Tables 6 and 7 of the SELSP paper.
    script:
      - python -m scripts.papers.selsp --data=${vars.data}

  - name: reproduce-gins
    help: Rebuild Table 5 of the GINS paper.
    script:
      - python -m scripts.papers.gins --data=${vars.data}

  - name: reproduce-band
    help: Rebuild the SENTIPOLC results of the quartile paper.
    script:
      - python -m scripts.papers.band --data=${vars.data}

  - name: reproduce-tass
    help: Run the three TASS systems beside a TF-IDF SVM.
    script:
      - python -m scripts.papers.tass --data=${vars.data}
