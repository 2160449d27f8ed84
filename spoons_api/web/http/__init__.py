"""What every request passes through: proxies, headers, keys and problems."""
