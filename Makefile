PYTHON ?= python3

.PHONY: run test lint bench pictures

run test lint bench pictures:
	@$(PYTHON) scripts/$@.py $(ARGS)
