name: Desktop

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            app: win-unpacked/Kireme.exe
          - os: macos-latest
            app: mac-arm64/Kireme.app/Contents/MacOS/Kireme
          - os: ubuntu-latest
            app: linux-unpacked/kireme
            display: xvfb-run
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      CSC_IDENTITY_AUTO_DISCOVERY: 'false'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      # Playwright attaches through the inspector, which the released app has fused off.
      - name: Build an app that can be tested
        run: node scripts/package.js --dir --config.electronFuses.enableNodeCliInspectArguments=true
      - name: Smoke test
        run: ${{ matrix.display }} node test/package/smoke.js "release/${{ matrix.app }}"
      - name: Build the packages
        run: node scripts/package.js
      - uses: actions/upload-artifact@v4
        with:
          name: kireme-${{ matrix.os }}
          path: release/Kireme-*
