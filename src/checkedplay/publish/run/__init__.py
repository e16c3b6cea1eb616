"""Execute notebooks: kernels, their parameters, and knowing when a result is stale."""
