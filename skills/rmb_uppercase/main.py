"""把人民币金额写成中文大写。"""

import json
import sys
from decimal import Decimal

DIGITS = "零壹贰叁肆伍陆柒捌玖"
UNITS = [(10**8, "亿"), (10**4, "万"), (1000, "仟"), (100, "佰"), (10, "拾")]
LIMIT = 10**12


def spell(number):
    for size, unit in UNITS:
        if number >= size:
            high, rest = divmod(number, size)
            if rest == 0:
                return spell(high) + unit
            gap = "零" if rest < size // 10 else ""
            return spell(high) + unit + gap + spell(rest)
    return DIGITS[number]


def uppercase(amount):
    if amount < 0:
        return "负" + uppercase(-amount)
    yuan, cents = divmod(int(amount * 100), 100)
    jiao, fen = divmod(cents, 10)
    if cents == 0:
        return spell(yuan) + "元整"
    text = spell(yuan) + "元" if yuan else ""
    if jiao:
        text += DIGITS[jiao] + "角"
    elif yuan:
        text += "零"
    return text + (DIGITS[fen] + "分" if fen else "")


def run(arguments):
    amounts = arguments.get("amounts") or [arguments["amount"]]
    if any(amount * 100 != int(amount * 100) for amount in amounts):
        return {"code": 1001, "message": "金额最多两位小数", "data": None}
    total = sum(amounts)
    if abs(total) >= LIMIT:
        return {"code": 1002, "message": "金额须小于一万亿元", "data": None}
    data = {"total": f"{total:,.2f}", "uppercase": uppercase(total)}
    return {"code": 200, "message": "成功", "data": data}


if __name__ == "__main__":
    # 用 Decimal 读入，0.1 + 0.2 才恰好是三角。
    print(json.dumps(run(json.loads(sys.argv[1], parse_float=Decimal))))
