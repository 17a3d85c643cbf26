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
        os: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: node scripts/package.js

      - name: Install the deb, and use it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./release/Kireme-*.deb
          grep -F 'application/x-kireme=kireme.desktop' /usr/share/applications/mimeinfo.cache
          xvfb-run node test/package/smoke.js /usr/bin/kireme
      - name: Install the disk image, and use it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/Kireme-*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Kireme.app" /Applications/Kireme.app
          codesign --verify --deep --strict /Applications/Kireme.app
          node test/package/smoke.js /Applications/Kireme.app/Contents/MacOS/Kireme
      - name: Run the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: Start-Process (Get-Item release/Kireme-*-win-*.exe) -ArgumentList /S -Wait
      - name: Use the installed app and the portable one
        if: runner.os == 'Windows'
        run: |
          node test/package/smoke.js "$PROGRAMFILES/Kireme/Kireme.exe"
          node test/package/smoke.js release/Kireme-*-portable.exe

      - uses: actions/upload-artifact@v4
        with:
          name: kireme-${{ matrix.os }}
          path: release/Kireme-*
