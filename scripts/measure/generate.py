"""Made-up input of any size."""

import os
from collections.abc import Iterable
from pathlib import Path

FACILITIES = "".join(
    f" CF NAME(CF0{n}) TYPE(003931) MFG(IBM) PLANT(02)\n    SEQUENCE(00000000A00{n}) PARTITION(0E) DUMPSPACE(64M)\n"
    for n in (1, 2)
)
SYSLOG_LINE = "N 0000000 SYSA     26061 08:00:00.00 JOB00042 00000090  IEF404I LEDGER01 - ENDED - TIME=08.00.00"


def policy(structures: int, name: str = "POL1", faulty: bool = False) -> str:
    """With `faulty`, every structure has a finding."""
    statements = "".join(
        f" /* APPLICATION {n} */\n STRUCTURE NAME(APP{n:06}) SIZE({96 if faulty else 64}M) INITSIZE(32M) MINSIZE(32M)\n"
        f"    ALLOWAUTOALT(YES) FULLTHRESHOLD(60) PREFLIST(CF01,CF02)\n"
        for n in range(structures)
    )
    return (
        f"//{name:8} JOB (1)\n//DEFINE   EXEC PGM=IXCMIAPU\n//SYSIN    DD *\n DATA TYPE(CFRM)\n"
        f" DEFINE POLICY NAME({name}) REPLACE(YES)\n{FACILITIES}{statements}/*\n"
    )


def site(folder: Path, structures: int, policies: int = 1, faulty: bool = False) -> None:
    folder.mkdir(parents=True)
    for number in range(policies):
        (folder / f"POL{number}").write_text(policy(structures, f"POL{number}", faulty))
    queues = (
        f"STRUCTURE(STRNAME=APP00000{n}, OVFLWSTR=APP00000{n + 2}, OBJAVGSZ=960,\n"
        f"  LOGNAME=IMS.LOG{n}, SRDSDSN1=IMS.A{n}, SRDSDSN2=IMS.B{n})\n"
        for n in (0, 1)
    )
    (folder / "CQSSG000").write_text("".join(queues))


def sites(folder: Path, megabytes: int) -> None:
    """Sysplexes of 400 structures each."""
    for number in range(megabytes * 10**6 // len(policy(400))):
        site(folder / f"plex{number}", 400)


def cqssg(names: Iterable[str]) -> str:
    """Each queue's OVFLWMAX is below the FULLTHRESHOLD of a policy from here."""
    return "".join(
        f"STRUCTURE(STRNAME={name}, OBJAVGSZ=960, OVFLWMAX=50,\n  LOGNAME={name}.L, SRDSDSN1={name}.A, SRDSDSN2={name}.B)\n"
        for name in names
    )


def policies_beside_members(folder: Path, count: int, queues: int) -> None:
    """Every member finds the same mistakes in every policy."""
    folder.mkdir()
    for number in range(count):
        (folder / f"POL{number}").write_text(policy(2048, f"POL{number}"))
        (folder / f"CQSSG{number:03}").write_text(cqssg(f"APP{n:06}" for n in range(queues)))


def with_ignores(folder: Path, count: int) -> None:
    """A finding on each structure, and an [[ignore]] for each finding."""
    site(folder, count, faulty=True)
    tables = (f'[[ignore]]\nrule = "size-over-twice-initsize"\nobjects = ["APP{n:06}"]\n' for n in range(count))
    (folder / "sysplex-lint.toml").write_text("".join(tables))


def with_sites(folder: Path, count: int) -> None:
    for number in range(count):
        site(folder / f"plex{number}", 4)
    tables = (f'[[site]]\nname = "s{n}"\nfiles = ["plex{n}"]\n' for n in range(count))
    (folder / "sysplex-lint.toml").write_text("".join(tables))


def with_missing_structures(folder: Path, count: int) -> None:
    site(folder, count)
    (folder / "CQSSG000").write_text(cqssg(["APP000000", *(f"IMS{n:06}" for n in range(count))]))


def with_sysplexes(folder: Path, count: int) -> None:
    """As Zowe CLI leaves them: a parmlib and a PROCLIB for each, and ten policies of each in one library."""
    for number in range(count):
        queue = f"Q{number:06}"
        files = {
            f"sys1/x{number}/parmlib/couple00": f"COUPLE SYSPLEX(X{number}) CFRMPOL(P{number}V9)\n",
            f"sys1/x{number}/parmlib/ieasym00": "".join(f"SYSDEF LPARNAME(L{n}) SYMDEF(&N='{n}')\n" for n in range(8)),
            f"sys1/x{number}/parmlib/ieasys00": "CLPA,CON=00,GRS=NONE\n",
            f"sys1/x{number}/parmlib/jes2parm": "CKPTDEF CKPT1=(STR=APP00000&N.)\n",
            f"ims/i{number}/proclib/cqssg000": cqssg([queue]),
        }
        for version in range(10):
            text = policy(50, f"P{number}V{version}").replace("00000000A00", f"{number:011}")
            files[f"sysprog/cfrm/p{number}v{version}"] = text.replace("APP000049", queue)
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)


def repository(folder: Path, sysplexes: int) -> None:
    """5,000 files: a site of 2,048 structures, 15 members for each other sysplex, and application jobs of 4 kB."""
    with_sysplexes(folder, sysplexes)
    site(folder / "large", 2048)
    (folder / "large/COUPLE00").write_text("COUPLE SYSPLEX(LARGE) CFRMPOL(POL0)\n")
    (folder / "large/POL0").write_text(policy(2048, "POL0").replace("00000000A00", "00000000B00"))
    step = "//COPY     EXEC PGM=IEBGENER\n//SYSPRINT DD SYSOUT=*\n//SYSUT1   DD DISP=SHR,DSN=PAY.LEDGER\n//SYSUT2   DD DUMMY\n"
    for number in range(5000 - 3 - 15 * sysplexes):
        (folder / f"jobs/{number // 100}").mkdir(parents=True, exist_ok=True)
        (folder / f"jobs/{number // 100}/JOB{number}").write_text(f"//JOB{number:<5} JOB (1)\n" + step * 35)


def display(structures: int, used: int) -> str:
    """An IXC360I in which every structure has `used` of 1000 entries in use, and gives 23 series."""
    one = f""" STATUS: ALLOCATED
 EVENT MANAGEMENT: MESSAGE-BASED
 TYPE: LIST
 POLICY INFORMATION:
  POLICY SIZE    : 64 M
  POLICY INITSIZE: 32 M
  POLICY MINSIZE : 24 M
  FULLTHRESHOLD  : 80
  ALLOWAUTOALT   : YES
  REBUILD PERCENT: N/A
  DUPLEX         : DISABLED
  ALLOWREALLOCATE: YES
  PREFERENCE LIST: CF01     CF02
  ENFORCEORDER   : NO
  EXCLUSION LIST IS EMPTY

 ACTIVE STRUCTURE
 ----------------
  ALLOCATION TIME: 02/01/2026 05:00:00
  CFNAME         : CF01
  COUPLING FACILITY: 003931.IBM.02.00000000A001
                     PARTITION: 0E   CPCID: 00
  STORAGE CONFIGURATION     ALLOCATED          MAXIMUM      %
   ACTUAL SIZE:                    32 M             64 M   50

  SPACE USAGE      IN-USE       TOTAL    %
   ENTRIES:    {used:10}        1000 {used // 10:4}
   ELEMENTS:          500        4000   12

  PHYSICAL VERSION: E0000000 00000001
  LOGICAL  VERSION: E0000000 00000001
  SYSTEM-MANAGED PROCESS LEVEL: 8
  DISPOSITION    : KEEP
  ACCESS TIME    : 0
  MAX CONNECTIONS: 32
  # CONNECTIONS  : 2

 CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE
 ---------------- -- -------- -------- -------- ---- ----------------
 APP_SYSA         01 00010001 SYSA     APPA     0041 ACTIVE
 APP_SYSB         02 00020001 SYSB     APPB     0042 ACTIVE

"""
    body = "".join(f"STRNAME: APP{n:06}\n{one}" for n in range(structures))
    return f"IXC360I  05.00.00  DISPLAY XCF 100\n{body}EVENT MANAGEMENT: POLICY-BASED\n"


def replace(path: Path, text: str, modified: float | None = None) -> None:
    path.with_suffix(".new").write_text(text)
    if modified is not None:
        os.utime(path.with_suffix(".new"), (modified, modified))
    path.with_suffix(".new").replace(path)


def syslog_records(stamp: str, connect_id: int, message: str) -> str:
    """A message of several lines, as SYSLOG has it. `stamp` is its date and time."""
    first, *rest = [line for line in message.splitlines() if line]
    later = "".join(f"{'E' if n == len(rest) else 'D'}R{connect_id:43} 00000090  {line}\n" for n, line in enumerate(rest, 1))
    return f"MR0000000 SYSA     {stamp}          00000090  {first.removesuffix(' 100')} {connect_id}\n{later}"


def syslog(path: Path, size: int, structures: int) -> None:
    """A month of jobs' messages, with a display of all structures and an IXC585E in each hour."""
    hours = 30 * 24
    with path.open("w") as file:
        for hour in range(hours):
            stamp = f"26{hour // 24 + 1:03} {hour % 24:02}:00:00.00"
            warning = (
                "*IXC585E STRUCTURE APP000000 IN COUPLING FACILITY CF01,\nIS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF 80%.\n"
                "ENTRIES:  IN-USE: 850 TOTAL: 1000, 85% FULL\nELEMENTS: IN-USE: 500 TOTAL: 4000, 12% FULL\n"
            )
            samples = syslog_records(stamp, 101, display(structures, hour % 400)) + syslog_records(stamp, 102, warning)
            job = "".join(
                f"N 0000000 SYSA     {stamp} JOB00042 00000090  {text}\n"
                for text in (
                    "$HASP373 LEDGER01 STARTED - INIT 4    - CLASS A        - SYS SYSA",
                    "IEF403I LEDGER01 - STARTED - TIME=08.00.00",
                    "+DFHAC2236 CICSA Transaction PAY1 abend ASRA in program PAYMAIN",
                    "IEF404I LEDGER01 - ENDED - TIME=08.00.00",
                    "$HASP395 LEDGER01 ENDED - RC=0000",
                )
            ) + syslog_records(stamp, 103, "ICH408I USER(BATCH1) GROUP(PAY)\n PAY.LEDGER CL(DATASET)\n INSUFFICIENT ACCESS AUTHORITY\n")
            file.write(samples + job * ((size // hours - len(samples)) // len(job) + 1))
