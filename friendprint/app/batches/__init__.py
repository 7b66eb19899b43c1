"""What users do with a batch: plan, submit, watch, steer and export it."""
