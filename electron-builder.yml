# Used through scripts/package.js, which puts Node into release/node. See docs/packaging.md.
appId: org.kireme.studio
productName: Kireme
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: dist/renderer/icon.png
directories:
  output: release
extraMetadata:
  main: dist/electron.js
  desktopName: kireme.desktop
  author:
    name: The Kireme contributors
files:
  - db
  - dist
  - models
  - samples
  - LICENSE
  - '!**/*.map'
  - '!dist/types'
  # It links to a libtensorflow on the machine that installed it.
  - '!node_modules/@tensorflow/tfjs-node'
  - '!node_modules/better-sqlite3/{deps,src}'
  # Dawn comes with a binary for every system.
  - '!node_modules/webgpu/dist/!(${platform}-${arch}|${platform}-universal)/**'
extraResources:
  - from: release/node
    to: node

# The server and its jobs run on Node, which cannot read an archive and needs no addon rebuilt.
asar: false
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false

fileAssociations:
  - ext: kireme
    name: Kireme project
    mimeType: application/x-kireme
    role: Editor

win:
  target: [nsis, portable]
nsis:
  # Windows registers file associations only for an installation for all users.
  perMachine: true
  oneClick: false
  installerLanguages: [en_US, ja_JP]
portable:
  artifactName: ${productName}-${version}-portable.${ext}
  # Gives each start a folder of its own. In a shared one, a second start would delete the first one's files.
  unpackDirName: true
mac:
  target: [dmg]
  category: public.app-category.education
  # Apple silicon runs only signed code, so the app is signed ad hoc. The hardened runtime would then refuse to load
  # its own frameworks, which belong to no team.
  identity: '-'
  hardenedRuntime: false
linux:
  # Only an installed package can give Chromium's sandbox the AppArmor profile that Ubuntu 24.04 demands.
  target: [deb]
  executableName: kireme
  category: Science
  maintainer: The Kireme contributors
deb:
  # The defaults leave out sound and GBM, which Electron links to.
  depends:
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libxss1
    - libxtst6
    - xdg-utils
    - libatspi2.0-0
    - libuuid1
    - libsecret-1-0
    - libgbm1
    - libasound2t64 | libasound2
  recommends: [fonts-noto-cjk, libvulkan1]
