"""The host's commands: doctor, backup and restore."""
