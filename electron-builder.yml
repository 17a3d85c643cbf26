# Used through scripts/package.js, which stages the npm package with its dependencies. See docs/packaging.md.
appId: org.kireme.studio
productName: Kireme
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
icon: dist/renderer/icon.png
extraMetadata:
  main: dist/electron.js
  desktopName: kireme.desktop
files:
  - db
  - dist
  - models
  - samples
  - scripts/build-native.js
  - '!**/*.map'
  - '!dist/types'

# The server, its jobs and the native addons are files that other processes open.
asar: false
# better-sqlite3 13 and Dawn use Node-API, and ship their binaries.
npmRebuild: false
electronFuses:
  # The server is Electron run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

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
mac:
  target: [dmg]
  category: public.app-category.education
linux:
  target: [AppImage, tar.gz]
  executableName: kireme
  category: Science
appImage:
  # The default turns Chromium's sandbox off even where it works.
  executableArgs: []
