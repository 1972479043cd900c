PYTHON ?= python3

.PHONY: run test quick lint bench pictures

run test lint bench pictures:
	@$(PYTHON) scripts/$@.py $(ARGS)

quick:
	@$(PYTHON) scripts/test.py -m "not slow" $(ARGS)
