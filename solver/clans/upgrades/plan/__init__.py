"""A village's whole plan: from what the player asks for to the jobs, the chart and the files."""
