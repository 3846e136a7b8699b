"""The JSON routes, which `/openapi.json` describes."""
