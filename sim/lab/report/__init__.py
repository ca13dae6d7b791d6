"""An experiment's report. Each module but `write`, `page` and `plotting` gives some of its sections."""

from sim.lab.report.plotting import import_matplotlib

import_matplotlib()
