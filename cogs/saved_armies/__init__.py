"""/armies: check, fit, save and share Copy Army links."""
