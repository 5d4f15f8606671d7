; Installs for one user, with no administrator. for_windows.py defines the capitals not set here.
Target ${TARGET}
!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define NAME "Tephra Desk"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define CONSOLE "$INSTDIR\tephra-desk.exe"
!define CLASSES "Software\Classes"
!define SAGA_TYPE "TephraDesk.Saga"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\TephraDesk"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
SetCompressor /SOLID lzma
; Large enough to see that the two executables hold the same modules.
SetCompressorDictSize 32

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone, in place of any \
  other version. It needs no administrator and no network.$\n$\nYour sagas are not touched."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your sagas, backups and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "${NAME} is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; By name and never the whole folder, where someone may have saved a saga.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "${CONSOLE}"
  ${If} ${FileExists} "$INSTDIR\_internal\tephra_desk\*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${WINDOW}"
  Delete "${CONSOLE}"
!macroend

!macro RefreshFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; An older version's libraries must not linger beside the new ones.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.tephra" "" "${SAGA_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${SAGA_TYPE}" "" "Tephra saga"
  WriteRegStr HKCU "${CLASSES}\${SAGA_TYPE}\DefaultIcon" "" '"${WINDOW}",0'
  WriteRegStr HKCU "${CLASSES}\${SAGA_TYPE}\shell\open\command" "" '"${WINDOW}" open "%1"'
  !insertmacro RefreshFileTypes

  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.tephra" ""
  ${If} $0 == "${SAGA_TYPE}"
    DeleteRegKey HKCU "${CLASSES}\.tephra"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${SAGA_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro RefreshFileTypes
SectionEnd
