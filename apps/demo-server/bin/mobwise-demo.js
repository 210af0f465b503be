#!/usr/bin/env node
// Package managers link a bin only if its file exists, and in a fresh clone nothing is built yet.
import '../dist/cli.js';
