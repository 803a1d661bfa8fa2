title: Introduction to Machine Learning
description: A term of tutorials with worked solutions. Every number, table and figure in them is computed.

guides:
  - {file: reports/exploring-data.md, group: Fitting a model}
  - {file: reports/least-squares.md, group: Fitting a model}
  - {file: reports/gradient-descent.md, group: Fitting a model}
  - {file: reports/learning-rates.md, group: Fitting a model}
  - {file: reports/nearest-neighbours.md, group: Classifiers}
  - {file: reports/naive-bayes.md, group: Classifiers}
  - {file: reports/decision-trees.md, group: Classifiers}
  - {file: reports/support-vector-machines.md, group: Classifiers}
  - {file: reports/bias-variance-perceptron.md, group: Judging a model}
  - {file: reports/evaluating-a-model.md, group: Judging a model}
  - {file: reports/backpropagation.md, group: Going further}
  - {file: reports/convolutional-networks.md, group: Going further}
  - {file: reports/adaboost.md, group: Going further}
  - {file: reports/k-means.md, group: Going further}
  - {file: reports/more-clustering.md, group: Going further}
  - {file: reports/principal-components.md, group: Going further}
  - {file: reports/association-rules.md, group: Going further}
  - {file: reports/graphical-models.md, group: Going further}
  - {file: reports/reinforcement-learning.md, group: Going further}
  - {file: reports/short-calculations.md, group: Going further}
  - {file: reports/revision.md, group: Going further, practice: 2}
  - {file: reports/midterm.md, group: Examinations}

macros:
  E: '\mathbb{E}'
  Var: '\operatorname{Var}'

datasets:
  # Bias, variance and the perceptron; evaluating and diagnosing a model
  toy:
    columns: [x1, x2, y]
    rows: [[0, 0, 0], [0, 1, 1], [1, 1, 1]]
  wave_20: {generate: sine, n: 20, noise: 0.3, seed: 1}
  wave_40: {generate: sine, n: 40, noise: 0.3}
  wave_50: {generate: sine, n: 50, noise: 0.3, seed: 4}
  wave_100: {generate: sine, n: 100, noise: 0.3}
  wave_300: {generate: sine, n: 300, noise: 0.3}
  ripple: {generate: sine, frequency: 2, n: 80, noise: 0.3, seed: 3}
  rings: {generate: circles, n: 120, noise: 0.15, shares: [0.7, 0.3]}
  moons: {generate: moons, n: 300, noise: 0.3}
  cluttered_moons: {generate: moons, n: 300, noise: 0.35, irrelevant: 2}
  overlap: {generate: blobs, n: 60, noise: 1.6}
  one_missing: {generate: plane, n: 200, noise: 0.3, coefficients: [0, 2, 1.5, 1.5], features: [x1, x2]}
  crowded: {generate: plane, n: 100, noise: 1, coefficients: [0, 1, 1], irrelevant: 18}
  cluttered:
    generate: plane
    n: 40
    noise: 1
    seed: 9
    coefficients: [0, 2, 1.5]
    irrelevant: 22
    features: [x1, x2, z1, z2, z3, z4, z5, z6, z7, z8, z9, z10, z11, z12, z13, z14, z15, z16, z17, z18]
  screening: {generate: blobs, n: 4000, noise: 1.9, shares: [0.96, 0.04]}

  # Gradient descent
  sprouts:
    columns: [week, height]
    rows: [[0, 2], [1, 3], [2, 5], [3, 6]]
  germination:
    columns: [waterings, sprouted]
    rows: [[0, "no"], [1, "yes"], [2, "no"], [3, "yes"], [4, "yes"]]

  # Least squares
  shoots:
    columns: [week, height]
    rows: [[1, 3], [2, 4], [3, 8], [4, 9], [5, 11]]
  walks:
    columns: [laps, kilometres, minutes]
    rows: [[1, 2, 25], [2, 4, 40], [3, 6, 70], [4, 8, 85]]

  # Nearest neighbours
  pond_birds:
    columns: [bill, tail, bird]
    rows: [[2, 5, coot], [3, 7, coot], [5, 5, coot], [6, 2, duck], [7, 6, duck], [8, 4, duck], [9, 8, duck]]
  flats:
    columns: [area, rooms, rent]
    rows: [[40, 1, 520], [60, 3, 780], [70, 1, 640], [80, 4, 950], [120, 5, 1300]]

  # Naive Bayes
  trains:
    columns: [weather, time, line, arrival]
    rows:
      - [rain, peak, coast, late]
      - [rain, peak, coast, late]
      - [dry, peak, coast, late]
      - [rain, quiet, coast, late]
      - [dry, quiet, valley, punctual]
      - [dry, quiet, coast, punctual]
      - [dry, peak, valley, punctual]
      - [rain, quiet, city, punctual]
      - [dry, quiet, city, punctual]
      - [dry, quiet, coast, punctual]
  messages:
    columns: [prize, today, lecture, folder]
    rows: [[2, 1, 0, junk], [3, 0, 1, junk], [1, 1, 0, junk], [0, 1, 2, inbox], [1, 2, 1, inbox], [0, 0, 2, inbox]]
  leaves:
    columns: [length, tree]
    rows: [[4, birch], [5, birch], [6, birch], [6, hazel], [8, hazel], [10, hazel]]

  # Decision trees
  commutes:
    columns: [sky, distance, luggage, travel]
    rows:
      - [clear, short, light, bike]
      - [clear, long, light, bike]
      - [clear, short, heavy, bike]
      - [cloudy, short, light, bike]
      - [cloudy, short, heavy, bike]
      - [cloudy, long, light, bus]
      - [cloudy, long, heavy, bus]
      - [wet, short, light, bus]
      - [wet, long, heavy, bus]
      - [clear, long, heavy, bike]
  seedlings:
    columns: [water, light, thrives]
    rows: [[1, 6, no], [2, 2, no], [2, 8, no], [4, 2, no], [4, 6, yes], [5, 8, yes], [7, 4, yes], [7, 6, yes]]
  stair_light:
    columns: [upstairs, downstairs, lamp]
    rows: [[up, up, dark], [up, down, lit], [down, up, lit], [down, down, dark]]

  # AdaBoost
  loaves:
    columns: [yeast, hours, loaf]
    positive: good
    rows:
      [[1, 4, poor], [2, 2, poor], [2, 3, good], [2, 4, good], [3, 1, poor], [3, 2, poor], [4, 1, good], [4, 4, good], [5, 1, good], [5, 2, good]]

  # k-means
  villages:
    columns: [east, north]
    rows: [[1, 1], [2, 3], [3, 2], [6, 6], [7, 8], [8, 7]]
  four_farms:
    columns: [east, north]
    rows: [[0, 0], [0, 2], [6, 0], [6, 2]]

  # Exploring data
  journeys: {file: reports/data/journeys.csv, target: minutes}

  # Revision
  exclusive_or:
    columns: [x1, x2, y]
    rows: [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]

  # Support vector machines, principal components, and more clustering
  scored_loaves:
    columns: [x1, x2, loaf]
    rows: [[1, 2, poor], [3, 0, poor], [1, 0, poor], [3, 2, good], [5, 3, good]]
    positive: good
  odd_loaves:
    columns: [x1, x2, loaf]
    rows: [[0, 1, poor], [2, 0, poor], [2, 2, good], [4, 3, good]]
    positive: good
  proving:
    columns: [x, rises]
    rows: [[-2, "no"], [0, "yes"], [1, "no"]]
  three_readings:
    columns: [x]
    rows: [[-2], [0], [2]]
  two_marks:
    columns: [coursework, test]
    rows: [[2, 5], [4, 3], [5, 5], [6, 5], [8, 7]]
  shells:
    columns: [length, width, species]
    rows: [[1, 1, cockle], [2, 1, cockle], [3, 4, cockle], [3, 1, mussel], [6, 3, mussel], [6, 5, mussel]]
    target: species
  fish:
    columns: [length]
    rows: [[10], [12], [13], [15], [18], [20]]

  # Mid-term test
  loans:
    columns: [income, history, outcome]
    rows:
      - [high, good, repaid]
      - [high, good, repaid]
      - [high, poor, repaid]
      - [low, good, repaid]
      - [low, good, repaid]
      - [low, poor, defaulted]
      - [low, poor, defaulted]
      - [high, poor, defaulted]
  switches:
    columns: [x1, x2, y]
    rows: [[0, 1, 0], [2, 0, 1], [1, 2, 0], [2, 1, 1]]

experiments:
  # Bias, variance and the perceptron
  stiff:
    kind: bias_variance
    dataset: wave_40
    model: linear
    digits: 3
    expect: {largest: bias2, variance: {max: 0.03}}
  floppy:
    kind: bias_variance
    dataset: wave_40
    model: tree
    digits: 3
    expect: {largest: variance, bias2: {max: 0.005}}
  tradeoff:
    kind: bias_variance
    dataset: wave_40
    model: tree
    vary: {max_depth: {from: 0, to: 8}}
    digits: 3
    expect: {best: {min: 2, max: 5}, total: {3: {max: 0.16}}}
  skewed:
    kind: bias_variance
    dataset: rings
    model: logistic
    expect: {largest: bias2, shares.1: {max: 0.05}, flips: {max: 0.03}}
  jumpy:
    kind: bias_variance
    dataset: rings
    model: {name: knn, k: 1}
    expect: {largest: variance, shares.1: 0.30, flips: {min: 0.06}, majority_error: {max: 0.055}}
  reused:
    kind: validation_curve
    dataset: cluttered_moons
    model: knn
    vary: {k: {from: 1, to: 30}}
    validation_size: 30
    trials: 200
    expect: {'train[0]': 0, reuse.optimism: {min: 0.03}, reuse.agreement: {max: 0.2}}
  one_small_set:
    kind: holdout
    dataset: wave_100
    model: {name: linear, degree: 3}
    test_size: 10
    repeats: 200
    digits: 3
    expect: {repeats.spread: {min: 0.03}}
  ten_folds:
    kind: cross_validation
    dataset: wave_100
    model: {name: linear, degree: 3}
    folds: 10
    repeats: 200
    digits: 3
    expect: {repeats.spread: {max: 0.005}, standard_error: {min: 0.01, max: 0.02}}
  bagged:
    kind: ensemble
    dataset: wave_40
    members: [1, 2, 5, 10, 25, 50, 100]
    resamples: 100
    digits: 3
    expect: {correlation: {min: 0.3, max: 0.6}, 'variance[-1]': 0.05, floor: 0.05, 'bias2[0]': 0.00, 'bias2[-1]': 0.00}
  stacked:
    kind: ensemble
    method: stacking
    dataset: wave_100
    models: [linear, {name: knn, k: 5}, tree]
    digits: 3
    expect: {best: 2, total: 0.11, 'learners[1].total': 0.11, average.total: {min: 0.12}, 'weights[2]': {min: 0.5}}
  one_epoch:
    kind: perceptron
    dataset: toy
    weights: [0.2, -0.4, 0.1]
    learning_rate: 0.2
    epochs: 1
    expect: {accuracy_before: 1/3, accuracy_after: 2/3, separable: true, status: stopped}
  twins:
    kind: perceptron_vs_logistic
    dataset: overlap
    expect: {same: true}

  # Evaluating and diagnosing a model
  memoriser:
    kind: holdout
    dataset: wave_20
    model: {name: linear, degree: 9}
    test_size: 0.4
    digits: 3
    expect: {train: {max: 0.03}, test: {min: 0.5}}
  sorter:
    kind: holdout
    dataset: moons
    model: logistic
    test_size: 0.3
    expect: {train: {min: 0.14, max: 0.18}, test: {min: 0.11, max: 0.135}}
  degree:
    kind: validation_curve
    dataset: wave_50
    model: linear
    vary: {degree: {from: 0, to: 10}}
    validation_size: 0.3
    test_size: 0.3
    digits: 3
    expect: {best: {min: 3, max: 5}, 'readings[1]': underfits, 'readings[9]': overfits, 'train[1]': {min: 0.15}, 'train[9]': {max: 0.09}}
  penalty:
    kind: validation_curve
    dataset: wave_20
    model: {name: linear, degree: 12}
    vary: {lambda: {from: 0.01, times: 2, count: 12}}
    expect: {'readings[0]': overfits, 'readings[-1]': underfits}
  line_rows:
    kind: learning_curve
    dataset: wave_300
    model: linear
    digits: 3
    expect: {more_data: unlikely, gap: {max: 0.02}, 'train[-1]': {min: 0.25}}
  crowded_rows:
    kind: learning_curve
    dataset: crowded
    model: linear
    sizes: [30, 35, 40, 50, 60, 70, 80]
    digits: 3
    expect: {more_data: likely, gap: {min: 0.3}}
  too_straight:
    kind: diagnose
    dataset: wave_300
    model: linear
    digits: 2
    expect: {verdict: high_bias, remedy: {more_terms: {helps: true}, more_rows: {helps: false}}}
  half_blind:
    kind: diagnose
    dataset: one_missing
    model: {name: linear, lambda: 100}
    digits: 2
    expect:
      verdict: high_bias
      remedy:
        more_features: {helps: true}
        smaller_lambda: {helps: true}
        more_rows: {helps: true}
        fewer_features: {effect: hurts}
        larger_lambda: {effect: hurts}
  too_free:
    kind: diagnose
    dataset: cluttered
    model: {name: linear, lambda: 1}
    digits: 2
    expect:
      verdict: high_variance
      remedy:
        more_rows: {helps: true}
        fewer_features: {helps: true}
        larger_lambda: {helps: true}
        more_features: {helps: false}
        more_terms: {helps: false}
        smaller_lambda: {helps: false}
  units:
    kind: validation_curve
    dataset: ripple
    model: {name: mlp, lambda: 0}
    vary: {hidden: [1, 2, 4, 8, 16, 32]}
    test_size: 0
    digits: 2
    expect: {'readings[0]': underfits, 'train[-1]': {max: 0.08}, 'validation[-1]': {min: 0.12}}
  decay:
    kind: validation_curve
    dataset: ripple
    model: {name: mlp, hidden: 32}
    vary: {lambda: {from: 0.00001, times: 10, count: 7}}
    test_size: 0
    digits: 2
    expect: {best: {min: 0.001, max: 0.1}, best_validation: {max: 0.11}, 'readings[-1]': underfits}
  screen:
    kind: metrics
    dataset: screening
    model: logistic
    test_size: 0.5
    numbers: decimals
    digits: 3
    expect: {positive: '1', accuracy: {min: 0.96, max: 0.97}, recall: {max: 0.49}, best: {threshold: {max: 0.4}, recall: {min: 0.55}, precision: {max: 0.58}}, precision: {min: 0.6}}

  # Gradient descent
  descent_by_hand:
    kind: gradient_descent
    dataset: sprouts
    model: linear
    cost: half_mse
    learning_rate: 0.2
    epochs: 2
    questions: [start, gradient, updates]
    versions:
      vary: {height: {from: 1, to: 16}}
      where: {"best_weights[1]": "> 1", best_cost: "< 2"}
    expect: {status: stopped}
  descent_slow:
    kind: gradient_descent
    dataset: sprouts
    model: linear
    cost: half_mse
    learning_rate: 0.01
    epochs: 100
    versions: {vary: []}
    expect: {status: stopped, rate_limit: {min: 0.4, max: 0.5}}
  descent_steady:
    kind: gradient_descent
    dataset: sprouts
    model: linear
    cost: half_mse
    learning_rate: 0.4
    epochs: 100
    versions: {vary: []}
    expect: {status: converged}
  descent_runaway:
    kind: gradient_descent
    dataset: sprouts
    model: linear
    cost: half_mse
    learning_rate: 0.5
    epochs: 100
    versions: {vary: []}
    expect: {status: diverges, overflow: false}
  descent_logistic:
    kind: gradient_descent
    dataset: germination
    model: logistic
    learning_rate: 0.5
    epochs: 500
    questions: [start, gradient, outcome, path]
    versions: {vary: []}
    expect: {status: converged, best_cost: "> 0", "best_weights[1]": "> 0"}

  # Least squares
  seedling_line:
    kind: least_squares
    dataset: shoots
    query: {week: 12}
    versions: {vary: [height]}
    expect: {unique: true, weights: [0.7, 2.1]}
  walk_times:
    kind: least_squares
    dataset: walks
    questions: [equations, solve]
    versions: {vary: [minutes]}
    expect: {unique: false, rank: 2}
  walk_times_ridge:
    kind: least_squares
    dataset: walks
    lambda: 5
    questions: [equations, solve]
    versions: {vary: []}
    expect: {unique: true, rank: 2, weights: [11.25, 3.5, 7]}

  # Nearest neighbours
  new_bird:
    kind: knn
    dataset: pond_birds
    query: {bill: 6, tail: 5}
    k: 3
    expect: {plain: duck, weighted: coot, tie_at_k: false}
  flat_as_typed:
    kind: knn
    dataset: flats
    query: {area: 68, rooms: 3}
    k: 1
    distance: manhattan
    questions: [distances, vote]
    versions: {vary: []}
    expect: {neighbours: [3]}
  flat_rescaled:
    kind: knn
    dataset: flats
    query: {area: 68, rooms: 3}
    k: 1
    distance: manhattan
    rescale: true
    questions: [rescale, distances, vote]
    versions: {vary: []}
    expect: {neighbours: [2]}

  # Naive Bayes
  late_train_bayes:
    kind: naive_bayes
    dataset: trains
    query: {weather: rain, time: peak, line: valley}
    expect: {zero_counts: 1, prediction: punctual, smoothed.prediction: late}
  junk_mail_bayes:
    kind: naive_bayes
    dataset: messages
    likelihood: multinomial
    smoothing: 1
    query: {prize: 2, today: 0, lecture: 1}
    questions: [likelihoods, posterior]
  leaf_bayes:
    kind: naive_bayes
    dataset: leaves
    likelihood: gaussian
    query: {length: 7}
    questions: [likelihoods, posterior]

  # Decision trees
  commute_tree:
    kind: decision_tree
    dataset: commutes
    query: {sky: wet, distance: short, luggage: heavy}
    expect: {root: sky, accuracy: 1}
  seedling_tree:
    kind: decision_tree
    dataset: seedlings
    criterion: gini
    questions: [impurity, root, tree, rules]
    expect: {depth: 2, accuracy: 1}
  stair_light_tree:
    kind: decision_tree
    dataset: stair_light
    versions: {vary: []}
    expect: {gains: {upstairs: 0, downstairs: 0}, leaves: 4, accuracy: 1}

  # Backpropagation
  relu_step:
    kind: backprop
    input: [1, 2]
    target: [1]
    layers:
      - {weights: [[0.5, 0.5], [0.5, -1]], biases: [0.5, 0.5], activation: relu}
      - {weights: [[1, -0.5]], biases: [0], activation: linear}
    learning_rate: 0.05
    expect: {inactive: 1, improved: true}
  softmax_step:
    kind: backprop
    input: [1, -1]
    target: [0, 1]
    layers:
      - {weights: [[0.6, -0.2], [0.1, 0.5]], activation: tanh}
      - {weights: [[0.8, -0.4], [-0.3, 0.7]], activation: softmax}
    learning_rate: 0.5
    questions: [forward, loss, deltas, gradients]
    expect: {improved: true}

  # AdaBoost
  loaf_boost:
    kind: adaboost
    dataset: loaves
    rounds: 3
    numbers: fractions
    query: {yeast: 3, hours: 3}
    expect: {status: finished, accuracy: 1, "training_errors[0]": "> 0"}

  # k-means
  two_depots:
    kind: kmeans
    dataset: villages
    centres: [[1, 1], [2, 3]]
    expect: {status: converged, clusters: [1, 1, 1, 2, 2, 2]}
  farms_poor_start:
    kind: kmeans
    dataset: four_farms
    centres: [[0, 0], [0, 2]]
    questions: [assign, update, iterate, picture]
    versions: {vary: []}
    expect: {status: converged, clusters: [1, 2, 1, 2], sse: 36}
  farms_good_start:
    kind: kmeans
    dataset: four_farms
    centres: [[0, 0], [6, 0]]
    versions: {vary: []}
    expect: {status: converged, clusters: [1, 1, 2, 2], sse: 4}

  # Short calculations
  flagged_part:
    kind: calculation
    given: {prior: 0.02, sensitivity: 0.9, false_alarm: 0.05}
    steps:
      flagged: {is: sensitivity*prior + false_alarm*(1 - prior), ask: Find the probability that a part is flagged.}
      posterior: {is: sensitivity*prior/flagged, ask: Use Bayes’ rule to find the probability that a flagged part is faulty.}
    symbols:
      prior: P(F)
      sensitivity: 'P({+} \mid F)'
      false_alarm: 'P({+} \mid \neg F)'
      flagged: 'P({+})'
      posterior: 'P(F \mid {+})'
    versions:
      vary: {prior: {from: 0.01, to: 0.05}, sensitivity: [0.8, 0.85, 0.9, 0.95], false_alarm: {from: 0.04, to: 0.1}}
      where: {posterior: "< 0.5"}
    expect: {posterior: "< 0.5"}
  two_tokens:
    kind: calculation
    given: {Q: [[1, 0], [-1, 2]], K: [[1, 1], [0, 1]], V: [[1, 2], [3, 4]], d_k: 2}
    steps:
      S: Q @ K.T / sqrt(d_k)
      A: softmax(S)
      Z: {is: A @ V, ask: 'Find the layer’s output $Z$.'}
  heavy_ball:
    kind: calculation
    given: {w: 0, v: 0, eta: 0.25, beta: 0.5}
    steps:
      J: (w - 3)^2
      v: beta*v - eta*diff(J, w)
      w: w + v
    repeat: 3
    plot: {y: J, x: w, between: [-0.5, 5]}
    versions: {vary: []}
    expect: {"rounds[1].w": 3, w: "> 3"}
  likeliest_accuracy:
    kind: calculation
    given: {n: 20, k: 17}
    steps:
      theta:
        solve: diff(k*ln(theta) + (n - k)*ln(1 - theta), theta) = 0
        between: [0, 1]
        ask: 'Find the maximum-likelihood estimate of $\theta$.'
      se: {is: sqrt(theta*(1 - theta)/n), ask: Find its standard error.}
    symbols: {se: SE}

  # Association rules
  till_roll:
    kind: association_rules
    transactions:
      - [bun, jam, tea]
      - [bun, tea]
      - [bun, jam, tea]
      - [pie, tea]
      - [bun, jam, pie]
      - [pie, soup, tea]
      - [bun, tea]
      - [bun, pie]
    min_support: 25%
    min_confidence: 0.7
    rule: bun -> tea
    expect: {frequent_count: 10, rule: {lift: {max: 0.99}}}
  known_triples:
    kind: association_rules
    itemsets: [[a, b, c], [a, b, d], [a, b, e], [a, c, d], [b, c, d], [b, c, e]]

  # Convolutional networks
  edge_filter:
    kind: convolution
    input: [[0, 1, 3, 1, 0], [0, 2, 3, 0, 0], [1, 3, 2, 0, 1], [2, 3, 0, 1, 2], [3, 1, 0, 2, 3]]
    kernel: [[-1, 1], [-1, 1]]
    bias: -1
    activation: relu
    pool: {size: 2}
    expect: {shape: [4, 4]}
  leaf_network:
    kind: network_size
    input: [48, 48, 3]
    layers:
      - {conv: 8, size: 5, padding: 2}
      - {pool: 2}
      - {conv: 16, size: 3, stride: 2}
      - batch_norm
      - {dense: 20}
      - {dense: 4}

  # Bayesian networks and hidden Markov models
  late_train:
    kind: bayes_net
    nodes:
      Frost: {p: [0.2]}
      Works: {p: [0.1]}
      Delay:
        parents: [Frost, Works]
        p: [[T, T, 0.9], [T, F, 0.5], [F, T, 0.7], [F, F, 0.1]]
      Crowd: {parents: [Delay], p: [[T, 0.8], [F, 0.3]]}
      Gritter: {parents: [Frost], p: [[T, 0.6], [F, 0.05]]}
    query: Frost
    evidence: {Crowd: T, Works: F}
    independence: {of: [Frost, Works], given: [Delay]}
    expect: {parameters: 10, independent: false}
  pump:
    kind: hmm
    states: [sound, worn]
    start: [0.8, 0.2]
    transitions: [[0.7, 0.3], [0.1, 0.9]]
    emissions: {quiet: [0.9, 0.4], noisy: [0.1, 0.6]}
    observed: [quiet, noisy, quiet]

  # Reinforcement learning
  warehouse:
    kind: mdp
    grid:
      - [., ., 10]
      - [., '#', -5]
      - [., ., .]
    slip: 0.1
    step_reward: -1
    discount: 0.9
    iterations: 3
  battery:
    kind: mdp
    transitions:
      - [full, wait, full, 1, 1]
      - [full, work, full, 0.5, 4]
      - [full, work, low, 0.5, 4]
      - [low, work, low, 0.5, 4]
      - [low, work, flat, 0.5, -6]
      - [low, charge, full, 1, 0]
    discount: 0.5
    method: policy_iteration
  corridor:
    kind: q_learning
    episodes:
      - [[hall, ahead, -1, stairs], [stairs, down, -4, cellar]]
      - [[hall, ahead, -1, stairs], [stairs, up, 10, roof]]
      - [[hall, ahead, -1, stairs], [stairs, up, 10, roof]]
    learning_rate: 0.5
    discount: 0.9

  # Exploring data
  journeys_card: {kind: describe, dataset: journeys}
  journeys_line:
    kind: holdout
    dataset: journeys
    model: linear
    test_size: 0.25
    digits: 3
    expect: {test: {max: 25}, baseline: {min: 50}}

  # Revision
  xor:
    kind: perceptron
    dataset: exclusive_or
    questions: [separable, trace]
    expect: {separable: false, status: cycles}
  spam_filter:
    kind: metrics
    classes: [spam, wanted]
    matrix: [[30, 10], [6, 154]]
    questions: [baseline, rates]
  three_figures:
    kind: diagnose
    train_error: 3%
    validation_error: 12%
    target_error: 2%
    expect: {verdict: high_variance}
  committee: {kind: majority_vote, voters: 5, error: 0.3}

  # Support vector machines, principal components, and more clustering
  loaves_hard: {kind: svm, dataset: scored_loaves, query: [2, 3]}
  loaves_soft: {kind: svm, dataset: odd_loaves, C: 0.25, numbers: fractions, questions: [multipliers, margin, check]}
  proving_kernel:
    kind: svm
    dataset: proving
    kernel: polynomial
    query: [-1]
    questions: [gram, multipliers, margin, query]
  marks_pca: {kind: pca, dataset: two_marks, keep: 1}
  readings_kernel_pca: {kind: kernel_pca, dataset: three_readings, kernel: polynomial, keep: 2, query: [1]}
  harbours_average:
    kind: hierarchical
    names: [A, B, C, D, E]
    distances: [[0], [7, 0], [2, 9, 0], [10, 3, 12, 0], [4, 7, 6, 9, 0]]
    linkage: average
  shells_quality: {kind: cluster_quality, dataset: shells, clusters: [1, 1, 2, 1, 2, 2], distance: manhattan}
  fish_mixture: {kind: mixture, dataset: fish, means: [11, 17], variances: [4, 4]}

  # Mid-term test
  loan_bayes:
    kind: naive_bayes
    dataset: loans
    query: [low, poor]
    expect: {prediction: defaulted}
  loan_tree:
    kind: decision_tree
    dataset: loans
    expect: {root: history}
  test_epoch:
    kind: perceptron
    dataset: switches
    weights: [0, -1, 1]
    learning_rate: 1
    epochs: 1
    expect: {separable: true}
    versions:
      vary: {rows: any, x1: {from: 0, to: 3}, x2: {from: 0, to: 3}, weights: {from: -2, to: 2}}
  fraud_alarm:
    kind: metrics
    classes: [fraud, genuine]
    matrix: [[12, 8], [18, 962]]
    expect: {precision: 0.4, recall: 0.6}
