"""What a bystander feels while one address does the worst that the default limits permit."""
