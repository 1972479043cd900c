PYTHON ?= python3

.PHONY: run test quick lint bench pictures tablet desktop wheels

run test lint bench pictures tablet desktop wheels:
	@$(PYTHON) scripts/$@.py $(ARGS)

quick:
	@$(PYTHON) scripts/test.py -m "not slow" $(ARGS)
