"""The models, in numpy, and the machinery that evaluates them.

In a kind's options (these two modules do not load numpy):

    model: Model            # specs: `linear`, {name: knn, k: 3} or {estimator: sklearn.svm.SVC, options: {C: 10}}
    vary: Vary              # vary: {k: [1, 3]}, {k: {from: 1, to: 9}} or {lambda: {from: 1, times: 2, count: 8}}

A spec has `name`, `task`, `options()`, `line()`, `with_option(option, value)` and `flexibility(option)`.
`specs.MODELS` lists the specs by name. In `solve`:

    model = estimator.bind(options.model, files)            # loads the course's own code, if any
    tried = vary.sweep(model, options.vary)                 # .option, .values, .models
    rest, test = splits.set_aside(sample, 0.2, seed)        # or splits.holdout, which always holds rows out
    parts = splits.folds(sample, 5, seed, rest)             # or "loo"; repeats=3
    found = evaluate.errors(tried.models, sample, parts, seed, cost)    # .train, .validation: (models, splits)
    final = evaluate.fit(model, sample, rest, points, seed)             # .values, .converged, .weights

    sizes = splits.curve_sizes(parts, 10)                   # a learning curve: reshape its errors to (sizes, folds)
    found = evaluate.errors([model], sample, splits.subsets(sample, parts, sizes, seed), seed)

    sets = evaluate.resample(sample, 200, seed)             # fresh draws; for a table, splits.halves
    evaluate.predictions(models, sets, points, seed).values             # (models, resamples, points)
    evaluate.member_predictions(Bagging(model=model, members=50), sets, points, seed).values

Rows are divided and resampled only by `splits`, which follows the dataset's groups, duplicates and times. Select rows
with `Sample.take`, count evidence in `splits.independent_units`, and word a scheme from `splits.division`.

`evaluate.classify` gives one fit's predicted classes and scores. `evaluate.first_bootstrap` gives
the rows that an ensemble's first member draws.

Pass all the models and all the splits in one call: that is where the speed comes from. For classes, predictions are
probabilities with the classes last; `costs.decide` picks a class, and `costs.losses` scores each row.
`errors(…, keep=True)` also gives the held-out predictions. A fault about a model has no key, so it is reported at the
experiment, unless the caller says `under("model")`.

Inside, `engine` packs fits into a `batch.Batch`, and each model is one function, `fit(models, batch)`.
For work by hand: `gradient` (the costs that descent follows), `network.forward` and `network.backward`,
`units.sigmoid`, and `polynomial.terms` and `polynomial.expand`.
"""
