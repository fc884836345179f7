"""What the running program needs: settings, logs, health and worker processes."""
