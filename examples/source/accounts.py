"""The books of the invented bond issuer, in 万元, for 2022, 2023, 2024 and the first half of 2025."""

from source.filing import less, series, total

CURRENT_ASSETS = {
    "货币资金": series("86412.57 94738.16 121065.83 109247.39"),
    "应收账款": series("52307.44 61882.09 78519.62 83164.75"),
    "预付款项": series("7918.23 6455.71 8102.48 9376.14"),
    "其他应收款": series("43126.80 39574.35 35861.27 37209.56"),
    "存货": series("318654.19 352190.68 389473.51 402816.92"),
}
OTHER_ASSETS = {
    "长期股权投资": series("24580.36 26117.94 28743.05 29388.61"),
    "投资性房地产": series("68230.00 70415.50 71982.30 71982.30"),
    "固定资产": series("142769.85 156308.42 171654.77 168920.13"),
    "在建工程": series("57841.62 73926.18 69307.84 81553.46"),
    "无形资产": series("31495.07 30682.53 33219.96 32774.28"),
}
CURRENT_LIABILITIES = {
    "短期借款": series("38500.00 45200.00 52750.00 49800.00"),
    "应付账款": series("41263.78 47905.26 55318.49 53672.81"),
    "合同负债": series("12847.31 15260.87 13994.52 16438.07"),
    "其他应付款": series("29716.45 27138.64 31582.13 30265.98"),
    "一年内到期的非流动负债": series("46380.12 58724.90 63109.36 67541.22"),
}
OTHER_LIABILITIES = {
    "长期借款": series("176900.00 192350.00 214680.00 221430.00"),
    "应付债券": series("99428.66 119305.41 149172.58 149263.04"),
    "长期应付款": series("21654.90 19877.23 18246.71 17509.35"),
}
current_assets, other_assets = total(*CURRENT_ASSETS.values()), total(*OTHER_ASSETS.values())
assets = total(current_assets, other_assets)
current_liabilities, other_liabilities = total(*CURRENT_LIABILITIES.values()), total(*OTHER_LIABILITIES.values())
liabilities = total(current_liabilities, other_liabilities)
equity = less(assets, liabilities)

REVENUES = {
    "基础设施建设": series("78346.21 85917.64 96482.37 44758.90"),
    "供水及污水处理": series("21573.89 23408.15 25961.72 13284.46"),
    "资产租赁": series("8264.50 9731.28 10447.93 5516.37"),
    "其他业务": series("3192.74 2856.41 4038.66 1903.52"),
}
revenue = total(*REVENUES.values())
cost = series("91738.52 99615.07 112804.39 54127.68")
EXPENSES = {
    "税金及附加": series("1284.36 1417.92 1596.48 742.15"),
    "销售费用": series("963.17 1052.84 1138.60 561.73"),
    "管理费用": series("5827.41 6243.58 6719.25 3186.94"),
    "财务费用": series("4316.93 5108.36 5874.12 3029.47"),
}
subsidies = series("6500.00 7200.00 7850.00 3400.00")
operating_profit = less(total(revenue, subsidies), cost, *EXPENSES.values())
gains, losses = series("218.64 164.39 305.81 87.26"), series("97.35 243.70 131.08 58.92")
profit_before_tax = less(total(operating_profit, gains), losses)
tax = series("2164.08 2397.55 2581.34 1126.80")
net_profit = less(profit_before_tax, tax)

# Nothing is paid out, so each period's profit is added to what is retained, and the reserve takes up the rest.
capital = series("100000.00 100000.00 100000.00 100000.00")
retained = tuple(sum(net_profit[: period + 1], series("58273.46")[0]) for period in range(4))
EQUITY = {"实收资本": capital, "资本公积": less(equity, capital, retained), "未分配利润": retained}
