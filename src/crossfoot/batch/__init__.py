"""One job done on every file of a folder, on this machine or on a Dask cluster."""
