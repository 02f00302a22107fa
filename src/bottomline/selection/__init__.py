"""Choose the sentences of each abstract: our method, QSpec and the baselines, all with one signature."""
