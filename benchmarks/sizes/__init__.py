"""What users call, through each interface, at growing sizes."""
