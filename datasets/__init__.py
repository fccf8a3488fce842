"""The data files. Installed as `helpers.datasets`."""
