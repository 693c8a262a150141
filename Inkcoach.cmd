@echo off
rem On Windows: a double click opens Inkcoach, and with arguments this is the `inkcoach` command.
setlocal
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set PYTHONUTF8=1
set "inkcoach_python=%~dp0python\python.exe"
if exist "%inkcoach_python%" goto run

if not exist "%~dp0scripts\install.py" goto zipped
set "inkcoach_python=%~dp0.venv\Scripts\python.exe"
for %%p in (py python) do %%p -c "import sys" >nul 2>&1 && set "any_python=%%p"
if not defined any_python goto no_python
%any_python% "%~dp0scripts\install.py"
if errorlevel 1 goto failed

:run
if "%~1"=="" goto clicked
"%inkcoach_python%" -P -m inkcoach_server %*
exit /b %errorlevel%

:clicked
title Inkcoach
"%inkcoach_python%" -P -m inkcoach_server open
if errorlevel 1 goto failed
exit /b 0

:zipped
echo Extract the whole Inkcoach folder first, then open Inkcoach inside it.
goto failed

:no_python
echo This copy of Inkcoach needs Python 3.13, from python.org.

:failed
if "%~1"=="" pause
exit /b 1
