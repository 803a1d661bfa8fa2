"""Reading config.yaml."""
