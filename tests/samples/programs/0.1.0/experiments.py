import pandas as pd
from sim import lab

plan = {"trials": 20, "vary": {"learning.rate": [0, 0.03]}, "records": ["series"]}
results = lab.experiment(plan, "results/rates")  # or a file, or a built-in name; trials=, workers=, scheduler=
lab.write_report(results)

trials = pd.DataFrame(results.trials)
series = pd.DataFrame(results.table("series"))
world = lab.Results("results/rates").trial("learning.rate=0.03", 4).world()
